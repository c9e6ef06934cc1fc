#pragma once

#include "model/launch.h"

#include <map>
#include <string>

namespace tw {

/// Collects the index of one file's media while a parser reads it.
class MediaLog {
public:
    /// The decoder is kept only from a tag's first item. Returns false if the file has too many tags.
    bool add(MediaKind kind, std::string_view tag, qint64 step, double seconds, const Span& span,
             const MediaDecoder& decode);
    /// Gives each of the file's launches the items that were logged during it.
    void giveTo(Launches& launches, const QString& path) const;

private:
    std::map<std::pair<MediaKind, std::string>, MediaSeries> m_series;
};

} // namespace tw
