#pragma once

#include "base/language.h"
#include "run/run_tabs.h"
#include "theme/theme_switch.h"

#include <variant>

namespace tw::gui {

struct Options {
    QStringList paths;
    bool demo = false;
    bool compare = false;
    bool mayHandOver = false; ///< It has paths, and asks nothing of the window itself.
    std::optional<Language> language;
    std::optional<ThemeChoice> theme;
    QString screenshot;
    QSize size;
    RunTabs::Tab tab = RunTabs::Overview;
};

/// Gives an exit status after printing help, the version, a mistake, or that there is no display.
[[nodiscard]] std::variant<Options, int> parseOptions(const QStringList& arguments);

void printError(const QString& message);

} // namespace tw::gui
