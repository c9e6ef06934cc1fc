#pragma once

#include "model/device.h"
#include "model/run_snapshot.h"

namespace tw {

/// One of the large figures at the top of a run's page, in the current language.
struct KeyFigure {
    /// In the order in which they are shown.
    enum Name : quint8 { Step, Finish, Speed, Tokens, Epoch, Training, Score, Accuracy, Checkpoint, Load, Memory };
    static constexpr int kNameCount = Memory + 1;

    Name name = Step;
    QString caption;
    QString value;
    QString remark = {}; ///< In small type after the value.
    QString toolTip = {};
    std::optional<double> progress = {}; ///< From 0 to 1.
};

/// How many of keyFiguresOf() a small window shows.
constexpr qsizetype kEssentialFigures = 4;

/// The figures that suit the run, the most important first. `devices` are those of its host.
[[nodiscard]] QList<KeyFigure> keyFiguresOf(const RunDetail& run, const QList<Device>& devices, qint64 nowMs);

/// `Updated 12 s ago`. Empty if the run has no times.
[[nodiscard]] QString ageOfUpdate(const RunSummary& run, qint64 nowMs);

} // namespace tw
