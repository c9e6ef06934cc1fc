#pragma once

#include "formats/events/event_contents.h"
#include "runs/sources/text_source.h"

namespace tw {

/// Follows the end of GRPO's completions.jsonl, whose lines each hold one batch as lists under their names.
class CompletionsSource : public TextSource {
public:
    /// About this much of the file's end is kept.
    static constexpr qint64 kKeptBytes = 16 * kMiB;

    using TextSource::TextSource;

    /// A batch each: prompt, rewards and completion of each sample, as text to be read.
    [[nodiscard]] const QList<TextEntry>& batches() const { return m_batches; }

private:
    void forgetText() override;
    void beforeReading(const Host& host) override;
    void take(std::string_view text) override;
    void addBatch(std::string_view line);

    std::string m_line;
    QList<TextEntry> m_batches;
    qint64 m_keptCharacters = 0;
};

} // namespace tw
