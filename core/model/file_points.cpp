#include "model/file_points.h"

#include "base/literals.h"

namespace tw {

bool TagPoints::acceptEarlierStep(qint64 step, double value, double seconds) {
    constexpr qint64 kValuesThatShowNoStep = 3;
    const Series& written = points();
    if (written.isEmpty())
        return true;
    if (step < m_lastStep) {
        m_falls.push_back(written.size());
        return true;
    }
    // A script that passes no step logs everything at step 0. An equal value is then a new point, such as a second loss
    // of zero.
    const bool hasNoSteps = step == 0 && written.size() >= kValuesThatShowNoStep && m_falls.empty();
    if (value != written.last().value || hasNoSteps)
        return true;
    setAside(step, value, seconds);
    return false;
}

qint64 TagPoints::sizeAtMark(size_t mark) const {
    const auto later = m_sizesAtMarks.upper_bound(mark);
    return later == m_sizesAtMarks.begin() ? 0 : std::prev(later)->second;
}

void TagPoints::noteMark(size_t mark) {
    if (points().size() != sizeAtMark(mark))
        m_sizesAtMarks[mark] = points().size();
}

Curve TagPoints::curve() {
    Curve curve{.repeats = repeats()};
    qint64 begin = 0;
    for (const qint64 fall : m_falls) {
        curve.continueWith(points().part(begin, fall));
        begin = fall;
    }
    curve.continueWith(points().part(begin, points().size()));
    return curve;
}

TagPoints& FilePoints::track(std::string_view tag) {
    const auto known = m_tracks.find(tag);
    if (known != m_tracks.end())
        return known->second;
    return m_tracks.size() < kMostTags ? m_tracks[std::string(tag)] : surplus();
}

void FilePoints::mark(const Mark& mark) {
    for (auto& [tag, track] : m_tracks)
        track.noteMark(m_marks.size());
    m_marks.push_back(mark);
}

void FilePoints::noteSkip() {
    for (auto& [tag, track] : m_tracks)
        m_sizesAtSkip[tag] = track.points().size();
}

QStringList FilePoints::staleTags() {
    QStringList tags;
    for (const auto& [tag, size] : m_sizesAtSkip) {
        if (m_tracks.find(tag)->second.points().size() == size)
            tags += fromUtf8(tag);
    }
    return tags;
}

bool FilePoints::mayHideRestart() const {
    return !m_sizesAtSkip.empty() &&
           std::ranges::any_of(m_tracks, [](const auto& entry) { return !entry.second.falls().empty(); });
}

} // namespace tw
