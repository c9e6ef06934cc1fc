#include "runs/sources/completions_source.h"

#include "base/bytes.h"
#include "base/documents.h"
#include "base/format.h"
#include "base/secrets.h"

namespace tw {

void CompletionsSource::forgetText() {
    m_line.clear();
    m_batches.clear();
    m_keptCharacters = 0;
}

void CompletionsSource::beforeReading(const Host& host) {
    TextSource::beforeReading(host);
    if (position() == 0 && info().size > kKeptBytes) // The half line that it lands in is no JSON, and is dropped.
        jumpTo(host, info().size - kKeptBytes);
}

void CompletionsSource::take(std::string_view text) {
    for (size_t end = 0; (end = findLineEnd(text)) < text.size(); text.remove_prefix(end + 1))
        addBatch(std::exchange(m_line, {}).append(text, 0, end));
    m_line.append(text, 0, size_t(qMax<qint64>(0, kKeptBytes - qint64(m_line.size()))));
}

void CompletionsSource::addBatch(std::string_view line) {
    QVariantMap columns = line.empty() ? QVariantMap() : parseJsonObject(line).valueOr({});
    const QVariantList steps = columns.take(u"step"_s).toList();
    const QVariantList prompts = columns.take(u"prompt"_s).toList();
    const QVariantList completions = columns.take(u"completion"_s).toList();
    if (steps.isEmpty())
        return;
    QString text;
    for (qsizetype sample = 0; sample < completions.size(); ++sample) {
        if (sample == 0 || prompts.value(sample) != prompts.value(sample - 1))
            text += u"━━━ prompt ━━━\n"_s + prompts.value(sample).toString().trimmed() + u"\n\n"_s;
        QStringList figures{u"completion %1"_s.arg(sample + 1)};
        for (auto column = columns.begin(); column != columns.end(); ++column) {
            if (const QVariant value = column->toList().value(sample); isNumber(value))
                figures += column.key() + u' ' + formatValue(value.toDouble());
        }
        text += u"─── "_s + figures.join(u" · "_s) + u" ───\n"_s + completions[sample].toString().trimmed() + u"\n\n"_s;
    }
    m_batches += TextEntry{steps.first().toLongLong(), maskSecrets(text.trimmed())};
    for (m_keptCharacters += m_batches.last().text.size(); m_keptCharacters > kKeptBytes && m_batches.size() > 1;)
        m_keptCharacters -= m_batches.takeFirst().text.size();
}

} // namespace tw
