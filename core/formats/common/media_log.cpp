#include "formats/common/media_log.h"

#include <algorithm>

namespace tw {
namespace {

/// Where one launch of a file ends and the next begins.
struct LaunchBorder {
    qint64 endMs = 0;
    std::optional<Point> nextFirst;

    /// What is logged between the two is the earlier launch's last evaluation, unless it has the next one's first step.
    [[nodiscard]] bool isBefore(qint64 step, qint64 timeMs) const {
        return nextFirst ? timeMs >= nextFirst->timeMs || (timeMs > endMs && step <= nextFirst->step)
                         : timeMs > endMs && step == 0;
    }
};

} // namespace

bool MediaLog::add(MediaKind kind, std::string_view tag, qint64 step, double seconds, const Span& span,
                   const MediaDecoder& decode) {
    const std::pair key(kind, std::string(tag));
    if (m_series.size() >= FilePoints::kMostTags && !m_series.contains(key))
        return false;
    MediaSeries& series = m_series[key];
    if (series.isEmpty())
        series.beginFile(kind, {}, decode);
    series.add(step, TagPoints::toMilliseconds(seconds), span);
    return true;
}

void MediaLog::giveTo(Launches& launches, const QString& path) const {
    std::vector<LaunchBorder> borders;
    for (size_t next = 1; !m_series.empty() && next < launches.size(); ++next) {
        const Series line = launches[next].mainLine();
        borders.push_back({launches[next - 1].endMs, line.isEmpty() ? std::nullopt : std::optional(line.first())});
    }
    for (const auto& [key, logged] : m_series) {
        MediaSeries rest = logged;
        rest.setPath(path);
        for (size_t index = 0; index < launches.size() && !rest.isEmpty(); ++index) {
            MediaSeries own = rest;
            if (index < borders.size()) {
                own.removeIf([&](qint64 step, qint64 timeMs) { return borders[index].isBefore(step, timeMs); });
                rest.removeIf([&](qint64 step, qint64 timeMs) { return !borders[index].isBefore(step, timeMs); });
            }
            if (!own.isEmpty())
                launches[index].media.insert({fromUtf8(key.second), key.first}, own);
        }
    }
}

} // namespace tw
