#pragma once

#include "model/run_snapshot.h"

// The settings by which runs differ. resources/settings.json says which are the same under two names, and which are
// noise.
namespace tw {

struct Difference {
    QString name;
    QVariantList values; ///< One for each run; null where the run lacks the setting.
};

/// The run's settings by their usual names, nested ones as `outer.inner`, without paths, ports and the like.
[[nodiscard]] QVariantMap comparableSettings(const RunDetail& run);
/// Equal for values that mean the same, such as `1e-4` and `0.0001`, or one model in two folders. Short enough to show.
[[nodiscard]] QString settingText(const QVariant& value);
enum class SettingsKnown : quint8 { None, Some, All };
/// For each run. It is Some for a run that stored no settings, or far fewer than another run of its trainer.
[[nodiscard]] QList<SettingsKnown> settingsKnownOf(const QList<DetailPtr>& runs);
/// The most important first. A setting whose value is unknown for a run does not count as different.
[[nodiscard]] QList<Difference> differencesOf(const QList<DetailPtr>& runs);
/// Each run's own name if the user gave one, and else as few differing settings as tell it apart. No two are equal.
[[nodiscard]] QStringList namesOf(const QList<DetailPtr>& runs, const QList<Difference>& differences);

} // namespace tw
