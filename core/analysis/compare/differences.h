#pragma once

#include "model/run_snapshot.h"

// The settings by which runs differ. resources/settings.json says which are the same under two names, and which are
// noise.
namespace tw {

struct Difference {
    QString name;
    QVariantList values; ///< One a run; null where it has none.
};

/// By their usual names, with nested ones as `outer.inner`. Noise is left out.
[[nodiscard]] QVariantMap comparableSettings(const RunSnapshot& run);
/// Equal for values that mean the same, such as `1e-4` and `0.0001`, or one model in two folders. Short enough to show.
[[nodiscard]] QString settingText(const QVariant& value);
enum class SettingsKnown : quint8 { None, Some, All };
/// For each run. Only some are known of one that stored none, or far fewer than another run of its trainer.
[[nodiscard]] QList<SettingsKnown> settingsKnownOf(const QList<SnapshotPtr>& runs);
/// The most telling first. A setting that is not known of a run is no difference.
[[nodiscard]] QList<Difference> differencesOf(const QList<SnapshotPtr>& runs);
/// Each run's own name if the user gave one, and else as few differing settings as tell it apart. No two are equal.
[[nodiscard]] QStringList namesOf(const QList<SnapshotPtr>& runs, const QList<Difference>& differences);

} // namespace tw
