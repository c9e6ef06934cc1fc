#pragma once

#include "../common/console.h"
#include "base/language.h"
#include "run/tab.h"
#include "theme/theme_switch.h"

namespace tw::gui {

struct Options {
    QStringList paths;
    bool demo = false;
    bool compare = false;
    bool mayHandOver = false; ///< There are paths and no option but --compare, so an open window can take them.
    std::optional<Language> language;
    std::optional<ThemeChoice> theme;
    QString screenshot;
    QSize size;
    QString tab; ///< `jobs`, one of tabNames(), or empty.
};

/// Exits instead after printing the help, the version, an error, or that there is no display.
[[nodiscard]] Options parseOptions(const QStringList& arguments);

} // namespace tw::gui
