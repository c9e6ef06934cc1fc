// GRPO's completions.jsonl. Each line holds one batch, as lists under their names.
#include "base/bytes.h"
#include "base/json.h"
#include "formats/format.h"
#include "formats/text_parser.h"
#include "model/media_content.h"

namespace tw {
namespace {

/// About this much of the file's end is kept. The half line at which that begins is no JSON, and is dropped.
constexpr qint64 kKeptBytes = 16 * kMiB;

class CompletionsParser : public TextParser {
    void take(std::string_view text) override {
        if (fileSize() - position() > kKeptBytes && skipTo(fileSize() - kKeptBytes))
            return;
        for (size_t end = 0; (end = findLineEnd(text)) < text.size(); text.remove_prefix(end + 1))
            addBatch(std::exchange(m_line, {}).append(text, 0, end));
        m_line.append(text, 0, size_t(qMax<qint64>(0, kKeptBytes - qint64(m_line.size()))));
    }

    [[nodiscard]] Records records(const FileInfo& /*file*/) override { return {.completions = m_completions}; }

    void addBatch(std::string_view line) {
        QVariantMap columns = line.empty() ? QVariantMap() : parseJsonObject(line).valueOr({});
        const QVariantList steps = columns.take(u"step"_s).toList();
        const QVariantList prompts = columns.take(u"prompt"_s).toList();
        const QVariantList completions = columns.take(u"completion"_s).toList();
        for (qsizetype sample = 0; !steps.isEmpty() && sample < completions.size(); ++sample) {
            m_completions.rows.append(QVariantList{steps.value(sample, steps.first()).toLongLong(),
                                                   cellOf(prompts.value(sample)), cellOf(completions[sample])});
            for (const auto& [name, column] : columns.asKeyValueRange()) {
                const QVariant value = column.toList().value(sample);
                if (isNumber(value) &&
                    (m_completions.columns.size() < kMostTableColumns || m_completions.columns.contains(name)))
                    m_completions.setCell(name, value);
            }
            m_keptSize += sizeOfRow(m_completions.rows.last());
        }
        for (; m_keptSize > kKeptBytes && m_completions.rows.size() > 1; ++m_completions.droppedRows)
            m_keptSize -= sizeOfRow(m_completions.rows.takeFirst());
    }

    std::string m_line;
    LoggedTable m_completions{{u"step"_s, u"prompt"_s, u"completion"_s}};
    qint64 m_keptSize = 0;
};

} // namespace

Format completionsFormat() {
    return {[](const FolderListing& folder) {
        QList<FormatFile> found;
        for (const FileInfo& entry : folder.entries) {
            if (entry.kind == FileInfo::File && entry.path.endsWith("/completions.jsonl"_L1))
                found += {entry.path, [] { return std::make_unique<CompletionsParser>(); }, false};
        }
        return found;
    }};
}

} // namespace tw
