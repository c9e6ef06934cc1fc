#pragma once

#include "base/bytes.h"
#include "base/documents.h"
#include "base/format.h"
#include "base/secrets.h"
#include "runs/sources/format_reader.h"

namespace tw {

class CompletionsSource : public TextSource {
public:
    using TextSource::TextSource;

    /// A batch each: prompt, rewards and completion of each sample, as text to be read.
    [[nodiscard]] const QList<TextEntry>& batches() const { return m_batches; }

private:
    /// About this much of the file's end is kept.
    static constexpr qint64 kKeptBytes = 16 * kMiB;

    void forgetText() override {
        m_line.clear();
        m_batches.clear();
        m_keptCharacters = 0;
    }

    void beforeReading(const Host& host) override {
        TextSource::beforeReading(host);
        if (position() == 0 && info().size > kKeptBytes) // The half line that it lands in is no JSON, and is dropped.
            jumpTo(host, info().size - kKeptBytes);
    }

    void take(std::string_view text) override {
        for (size_t end = 0; (end = findLineEnd(text)) < text.size(); text.remove_prefix(end + 1))
            addBatch(std::exchange(m_line, {}).append(text, 0, end));
        m_line.append(text, 0, size_t(qMax<qint64>(0, kKeptBytes - qint64(m_line.size()))));
    }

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

/// Follows the end of GRPO's completions.jsonl. Each line holds one batch, as lists under their names.
class CompletionsReader : public FormatReader {
    [[nodiscard]] QStringList findFiles(const RunListing& listing) const override {
        return {entryNamed(listing.entries, u"completions.jsonl"_s)};
    }

    bool poll(SourcePoll& poll) override {
        const QString wanted = poll.limits.skimmedTail ? QString() : findFiles(poll.listing).value(0);
        const bool isAnotherFile = wanted != (m_source ? m_source->path() : QString());
        if (isAnotherFile)
            m_source = wanted.isEmpty() ? nullptr : std::make_unique<CompletionsSource>(wanted);
        return (m_source && poll.read(*m_source)) || isAnotherFile;
    }

    void addTo(FileContents& contents) override {
        contents.completions = m_source ? m_source->batches() : QList<TextEntry>();
    }
    [[nodiscard]] std::vector<const Source*> sources() const override { return {m_source.get()}; }

    std::unique_ptr<CompletionsSource> m_source;
};

} // namespace tw
