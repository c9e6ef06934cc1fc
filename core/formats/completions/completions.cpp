// GRPO's completions.jsonl. Each line holds one batch, as lists under their names.
#include "base/bytes.h"
#include "base/format.h"
#include "base/json.h"
#include "base/secrets.h"
#include "formats/format.h"
#include "formats/text_parser.h"

namespace tw {
namespace {

/// About this much of the file's end is kept. The half line at which that begins is no JSON, and is dropped.
constexpr qint64 kKeptBytes = 16 * kMiB;

/// Makes a text of each batch: the prompt, rewards and completion of each sample.
class Completions : public TextParser {
    void take(std::string_view text) override {
        if (fileSize() - position() > kKeptBytes && skipTo(fileSize() - kKeptBytes))
            return;
        for (size_t end = 0; (end = findLineEnd(text)) < text.size(); text.remove_prefix(end + 1))
            addBatch(std::exchange(m_line, {}).append(text, 0, end));
        m_line.append(text, 0, size_t(qMax<qint64>(0, kKeptBytes - qint64(m_line.size()))));
    }

    [[nodiscard]] Records records(const FileInfo& /*file*/) override { return {.completions = m_batches}; }

    void addBatch(std::string_view line) {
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
            text +=
                u"─── "_s + figures.join(u" · "_s) + u" ───\n"_s + completions[sample].toString().trimmed() + u"\n\n"_s;
        }
        m_batches += TextEntry{steps.first().toLongLong(), maskSecrets(text.trimmed())};
        for (m_keptCharacters += m_batches.last().text.size(); m_keptCharacters > kKeptBytes && m_batches.size() > 1;)
            m_keptCharacters -= m_batches.takeFirst().text.size();
    }

    std::string m_line;
    QList<TextEntry> m_batches;
    qint64 m_keptCharacters = 0;
};

} // namespace

Format completionsFormat() {
    return {[](const FolderListing& folder) {
        QList<FormatFile> found;
        for (const FileInfo& entry : folder.entries) {
            if (entry.kind == FileInfo::File && entry.path.endsWith("/completions.jsonl"_L1))
                found += {entry.path, [] { return std::make_unique<Completions>(); }, false};
        }
        return found;
    }};
}

} // namespace tw
