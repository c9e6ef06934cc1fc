#include "formats/common/small_file.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/secrets.h"
#include "formats/text_parser.h"

namespace tw {
namespace {

constexpr qint64 kLargestSmallFile = 2 * kMiB;

class SmallFile : public TextParser {
public:
    explicit SmallFile(TextReading read) : m_read(std::move(read)) {}

private:
    void take(std::string_view text) override {
        m_isTooLarge = m_isTooLarge || std::ssize(m_text) + std::ssize(text) > kLargestSmallFile;
        if (m_isTooLarge)
            skipTo(qMax(position(), fileSize()));
        else
            m_text += text;
    }

    void pause(bool hasReachedEnd) override {
        if (m_isTooLarge)
            m_launch = Problem{.kind = Problem::TooLarge, .amount = kLargestSmallFile};
        else if (hasReachedEnd)
            m_launch = m_read(fileToUtf8(m_text));
    }

    [[nodiscard]] Records records(const FileInfo& file) override {
        if (!m_launch || !*m_launch)
            return {};
        Launch launch = **m_launch;
        launch.modifiedMs = file.modifiedMs;
        launch.end.fileName = file.path;
        return {{launch}};
    }

    [[nodiscard]] Problems problemsOf(const QString& path) const override {
        Problems problems = TextParser::problemsOf(path);
        if (m_launch && !*m_launch)
            problems.emplaceBack(m_launch->problem()).path = path;
        return problems;
    }

    TextReading m_read;
    std::string m_text;
    bool m_isTooLarge = false;
    std::optional<Result<Launch>> m_launch;
};

} // namespace

FormatFile smallFile(const QString& path, const QString& partOf, const TextReading& read) {
    return {.path = path,
            .makeParser = [read] { return std::make_unique<SmallFile>(read); },
            .partOf = partOf,
            .isRewritten = true};
}

FormatFile documentFile(const QString& path, const QString& partOf,
                        const std::function<Launch(const QVariantMap&)>& read) {
    return smallFile(path, partOf, [path, read](const QByteArray& text) -> Result<Launch> {
        const auto document = text.trimmed().isEmpty()    ? Result(QVariantMap())
                              : path.endsWith(".json"_L1) ? parseJsonObject(view(text))
                                                          : parseYamlMap(view(text));
        if (!document)
            return document.problem();
        return read(maskSecrets({}, *document).toMap());
    });
}

} // namespace tw
