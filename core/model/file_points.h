#pragma once

#include "model/curve.h"

#include <map>
#include <string>

namespace tw {

/// The points of one tag in one file, in the order in which they were written.
class TagPoints {
public:
    [[gnu::always_inline]] void add(qint64 step, std::floating_point auto value, double seconds) {
        if (step <= m_lastStep && !acceptEarlierStep(step, value, seconds)) [[unlikely]]
            return;
        m_lastStep = step;
        m_writer.append(step, value, toMilliseconds(seconds));
    }
    /// Adds a point that is known not to belong on the line.
    void setAside(qint64 step, double value, double seconds) { m_repeats.append(step, value, toMilliseconds(seconds)); }

    [[nodiscard]] const Series& points() { return m_writer.series(); }
    /// The points that were set aside, and those with the same step and value as the point before them.
    [[nodiscard]] const Series& repeats() { return m_repeats.series(); }
    /// The indexes of the points whose step is lower than the previous point's.
    [[nodiscard]] const std::vector<qint64>& falls() const { return m_falls; }
    /// How many points this track had when the file's mark with that index was made.
    [[nodiscard]] qint64 sizeAtMark(size_t mark) const;
    void noteMark(size_t mark);
    /// All points as one launch. Where the step goes back, the earlier points from that step on are set aside.
    [[nodiscard]] Curve curve();

    /// An impossible time (NaN, or beyond the year 5000) counts as unknown.
    [[nodiscard]] static qint64 toMilliseconds(double seconds) {
        return seconds > 0 && seconds < 1e11 ? qint64(seconds * 1000) : kNoTime;
    }

private:
    /// Handles a point whose step does not increase. Returns false, and sets the point aside, if it is an exact repeat.
    bool acceptEarlierStep(qint64 step, double value, double seconds);

    SeriesWriter m_writer;
    qint64 m_lastStep = std::numeric_limits<qint64>::min();
    std::vector<qint64> m_falls;
    std::map<size_t, qint64> m_sizesAtMarks; ///< Has entries only for marks before which the track had grown.
    SeriesWriter m_repeats;
};

/// The scalars of one file, as they were written. Curves are always derived from these, so following a run gives the
/// same result as opening it afresh.
class FilePoints {
public:
    /// An event that the file records between two points.
    struct Mark {
        enum Kind : quint8 {
            Restart,       ///< A START record: the older points from `step` on no longer count.
            TrainingBegan, ///< The trainer wrote its settings, as it does at the start of each training.
            TrainingEnded,
        };
        Kind kind = Restart;
        qint64 step = 0;
        qint64 timeMs = kNoTime;
    };
    static constexpr size_t kMostTags = 50'000;

    /// The reference stays valid as long as this object. Tags beyond the limit all get surplus().
    TagPoints& track(std::string_view tag);
    /// The track that collects the tags beyond kMostTags. Its points appear on no curve.
    TagPoints& surplus() {
        m_hasSurplus = true;
        return m_surplus;
    }
    [[nodiscard]] bool hasTooManyTags() const { return m_hasSurplus; }

    void mark(const Mark& mark);
    void restart(qint64 step, double seconds) { mark({Mark::Restart, step, TagPoints::toMilliseconds(seconds)}); }

    /// Records that the reader skips a part of the file here.
    void noteSkip();
    /// The tags that have had no point since the last skip, so their latest point may be in the skipped part.
    [[nodiscard]] QStringList staleTags();
    /// True if a part was skipped and some tag's steps go back. Only reading the whole file can tell what happened.
    [[nodiscard]] bool mayHideRestart() const;

    [[nodiscard]] std::map<std::string, TagPoints, std::less<>>& tracks() { return m_tracks; }
    [[nodiscard]] const std::vector<Mark>& marks() const { return m_marks; }

private:
    std::map<std::string, TagPoints, std::less<>> m_tracks;
    std::vector<Mark> m_marks;
    TagPoints m_surplus;
    bool m_hasSurplus = false;
    std::map<std::string_view, qint64> m_sizesAtSkip;
};

} // namespace tw
