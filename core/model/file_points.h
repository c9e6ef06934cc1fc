#pragma once

#include "model/curve.h"

#include <map>
#include <string>

namespace tw {

/// The points of one tag in one file, in the order in which they were written.
class Track {
public:
    [[gnu::always_inline]] void add(qint64 step, std::floating_point auto value, double seconds) {
        if (step <= m_lastStep && !acceptEarlierStep(step, value, seconds)) [[unlikely]]
            return;
        m_lastStep = step;
        m_writer.append(step, value, toMilliseconds(seconds));
    }
    /// A point that is known not to belong on the line.
    void setAside(qint64 step, double value, double seconds) { m_repeats.append(step, value, toMilliseconds(seconds)); }

    [[nodiscard]] const Series& points() { return m_writer.series(); }
    /// The points that were set aside, and those that repeat both the step and the value of the one before.
    [[nodiscard]] const Series& repeats() { return m_repeats.series(); }
    /// The indexes of the points whose step is below that of the point before.
    [[nodiscard]] const std::vector<qint64>& falls() const { return m_falls; }
    /// How many points had been written when the file's mark of that number was made.
    [[nodiscard]] qint64 sizeAtMark(size_t mark) const;
    void noteMark(size_t mark);
    /// All its points as one launch, in which a step that goes back sets aside the earlier points from there on.
    [[nodiscard]] Curve curve();

    /// A time that no calendar has (NaN, or beyond the year 5000) counts as unknown.
    [[nodiscard]] static qint64 toMilliseconds(double seconds) {
        return seconds > 0 && seconds < 1e11 ? qint64(seconds * 1000) : kNoTime;
    }

private:
    /// For a point whose step does not rise. False if it is an exact repeat, which has then been set aside.
    bool acceptEarlierStep(qint64 step, double value, double seconds);

    SeriesWriter m_writer;
    qint64 m_lastStep = std::numeric_limits<qint64>::min();
    std::vector<qint64> m_falls;
    std::map<size_t, qint64> m_sizesAtMarks; ///< Only for the marks before which it had grown.
    SeriesWriter m_repeats;
};

/// The scalars of one file. Lines are derived from these, so following a run and opening it afresh agree.
class FilePoints {
public:
    /// Something that happened between two points.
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
    Track& track(std::string_view tag);
    /// Its points are on no curve.
    Track& surplus() {
        m_hasSurplus = true;
        return m_surplus;
    }
    [[nodiscard]] bool hasSurplus() const { return m_hasSurplus; }

    void mark(const Mark& mark);
    void restart(qint64 step, double seconds) { mark({Mark::Restart, step, Track::toMilliseconds(seconds)}); }

    /// A part of the file is passed over.
    void noteSkip();
    /// The tags that have had no point since then, so that their last one may lie in that part.
    [[nodiscard]] QStringList staleTags();
    /// True if a part was passed over and some tag's steps go back: only the whole file tells what happened there.
    [[nodiscard]] bool mayHideRestart() const;

    [[nodiscard]] std::map<std::string, Track, std::less<>>& tracks() { return m_tracks; }
    [[nodiscard]] const std::vector<Mark>& marks() const { return m_marks; }

private:
    std::map<std::string, Track, std::less<>> m_tracks;
    std::vector<Mark> m_marks;
    Track m_surplus;
    bool m_hasSurplus = false;
    std::map<std::string_view, qint64> m_sizesAtSkip;
};

} // namespace tw
