#pragma once

#include "formats/common/bad_places.h"
#include "formats/text_parser.h"

namespace tw {

/// Cuts a text into its JSON objects, of which each line has one.
class JsonLines : public TextParser {
public:
    /// Only this much of a line is looked at. A closing summary can be longer, and is known by its start.
    static constexpr size_t kLongestLine = size_t(64 * kMiB);

    void take(std::string_view bytes) final;
    bool skipTo(qint64 offset) override;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;

protected:
    /// Takes UTF-8. Returns false if that is no JSON object.
    virtual bool takeObject(std::string_view text) = 0;

private:
    /// What has come of the line, and how far its first object has been followed.
    struct Line {
        std::string text;
        bool isPartial = false;
        bool isUnsplittable = false;
        int depth = 0;
        bool isInString = false;
        bool isEscaped = false;

        /// How many of these further bytes complete that object. Nothing if they do not.
        std::optional<size_t> endOfObject(std::string_view bytes);
    };

    void add(std::string_view bytes);
    bool takeLine(std::string_view line);

    Line m_line;
    qint64 m_lineNumber = 1;
    BadPlaces m_badLines;
};

} // namespace tw
