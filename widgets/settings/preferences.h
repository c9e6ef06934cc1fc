#pragma once

#include "base/language.h"
#include "compare/comparison_view.h"
#include "engine/settings_file.h"
#include "plots/plot_view_state.h"
#include "theme/theme_switch.h"

#include <QByteArray>

namespace tw {

/// Whether a watcher is started when the window is closed while jobs run.
enum class WatchOnClose : quint8 { Ask, Yes, No };

/// The user's choices. They are read before the window opens, and written on a worker thread. The keys are listed in
/// docs/reference/stored-files.md.
struct Preferences {
    std::optional<Language> language; ///< If unset, the system's language is used.
    ThemeChoice theme = ThemeChoice::System;
    WatchOnClose watchOnClose = WatchOnClose::Ask;
    PlotStyle plots;
    ComparisonView comparison;
    bool showsOtherUsers = false;
    QString tensorBoardProgram;
    QStringList hosts;      ///< By their names in a HostPool. No token or password is ever stored.
    qint64 lookedMs = 0;    ///< When the user last saw the All jobs page, or marked its ended jobs as seen.
    QStringList liveAtLook; ///< The ids of the runs that were live then.
    QStringList foldedProjects;
    QByteArray windowGeometry;
    QByteArray sideSplit;
    QByteArray logSplit;
    std::optional<bool> isLogFolded; ///< If unset, the log is folded in a low window.
    std::optional<Problem> problem;  ///< Why the file could not be read whole.

    [[nodiscard]] static QString defaultPath() { return settingsPath(); }
    [[nodiscard]] static Preferences load(const QString& path = defaultPath());
    /// Writes only what differs from `before`, which preserves another window's choices and any keys that this version
    /// does not know.
    [[nodiscard]] SaveOutcome save(const QString& path, const Preferences& before) const;
};

} // namespace tw
