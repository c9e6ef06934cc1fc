#pragma once

#include "metrics/curve.h"

#include <map>
#include <optional>
#include <string>

namespace tw {

/// The points of one tag in one file. A point sets aside the file's earlier points at or after its step.
class Track {
public:
    [[gnu::always_inline]] void add(qint64 step, double value, double seconds) {
        if (step <= m_lastStep || !m_hasPoints) [[unlikely]]
            rewindTo(step, seconds);
        m_lastStep = step;
        m_highestStep = step > m_highestStep ? step : m_highestStep;
        m_newestTime = seconds > m_newestTime ? seconds : m_newestTime;
        m_writer.append({step, value, toMilliseconds(seconds)});
    }
    void purge(qint64 step, double seconds);

    [[nodiscard]] Curve curve();
    [[nodiscard]] double firstTime() const { return m_firstTime; }
    [[nodiscard]] double newestTime() const { return m_newestTime; }
    [[nodiscard]] qint64 lowestStep() const { return m_lowestStep; }
    [[nodiscard]] qint64 highestStep() const { return m_highestStep; }

    /// A time that no calendar has (NaN, or beyond the year 5000) counts as unknown.
    [[nodiscard]] static qint64 toMilliseconds(double seconds) {
        return seconds > 0 && seconds < 1e11 ? qint64(seconds * 1000) : kNoTime;
    }

private:
    void rewindTo(qint64 step, double seconds);

    SeriesWriter m_writer;
    qint64 m_lastStep = 0;
    qint64 m_highestStep = std::numeric_limits<qint64>::min();
    double m_newestTime = 0;
    bool m_hasPoints = false;
    double m_firstTime = 0;
    qint64 m_lowestStep = std::numeric_limits<qint64>::max();
    Curve m_aside; ///< Its line is unused: that is m_writer's.
};

/// The scalars of one file. Lines are derived from these, so following a run and opening it afresh agree.
class FilePoints {
public:
    struct Restart {
        qint64 step = 0;
        double seconds = 0;
    };

    /// The reference stays valid as long as this object.
    Track& track(std::string_view tag);
    /// A START record.
    void restart(qint64 step, double seconds);

    [[nodiscard]] std::map<std::string, Track, std::less<>>& tracks() { return m_tracks; }
    [[nodiscard]] const std::vector<Restart>& restarts() const { return m_restarts; }
    /// The step of all the file's scalars, if they share one.
    [[nodiscard]] std::optional<qint64> onlyStep() const;

private:
    std::map<std::string, Track, std::less<>> m_tracks;
    std::vector<Restart> m_restarts;
};

/// Joins the files of one run, given in the order in which they were begun. The rule is in docs/formats.md.
[[nodiscard]] Curves joinFiles(const std::vector<FilePoints*>& files);

} // namespace tw
