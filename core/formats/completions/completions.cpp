// GRPO's completions.jsonl. Each line holds one batch, as lists under their names.
#include "base/bytes.h"
#include "base/json.h"
#include "base/secrets.h"
#include "formats/format.h"
#include "formats/text_parser.h"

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
            Completion completion{.serial = m_nextSerial++,
                                  .step = steps.value(sample, steps.first()).toLongLong(),
                                  .prompt = textOf(prompts.value(sample)),
                                  .text = textOf(completions[sample])};
            for (const auto& [name, column] : columns.asKeyValueRange()) {
                if (const QVariant value = column.toList().value(sample); isNumber(value))
                    completion.figures[name] = value.toDouble();
            }
            m_keptSize += sizeOf(m_completions.emplaceBack(std::move(completion)));
        }
        while (m_keptSize > kKeptBytes && m_completions.size() > 1)
            m_keptSize -= sizeOf(m_completions.takeFirst());
    }

    /// A conversation is logged as a list of messages.
    static QString textOf(const QVariant& logged) {
        if (logged.typeId() != QMetaType::QVariantList)
            return maskSecrets(logged.toString().trimmed());
        QStringList turns;
        for (const QVariant& message : logged.toList())
            turns += message.toMap()[u"role"_s].toString() + ": "_L1 + message.toMap()[u"content"_s].toString();
        return maskSecrets(turns.join(u'\n'));
    }

    /// In characters. A row's own upkeep counts too, so that empty texts cannot pile up.
    static qint64 sizeOf(const Completion& completion) {
        return completion.prompt.size() + completion.text.size() + 32 * (1 + completion.figures.size());
    }

    std::string m_line;
    Completions m_completions;
    qint64 m_nextSerial = 0;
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
