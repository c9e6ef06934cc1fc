#include "options.h"

#include "../common/option_table.h"
#include "jobs/jobs_page.h"
#include "platform/this_program.h"

namespace tw::gui {

using namespace cli;

Options parseOptions(const QStringList& arguments) {
    Options options;
    options.language = applyLanguageOption(arguments);
    const auto readSize = [&options](const QString& value) {
        constexpr int kLargestSide = 16384;
        const QStringList sides = value.split(u'x');
        options.size = {sides.value(0).toInt(), sides.value(1).toInt()};
        const bool isValid = sides.size() == 2 && !options.size.isEmpty() &&
                             qMax(options.size.width(), options.size.height()) <= kLargestSide;
        return isValid ? QString() : Tr::tr("--size takes a width and a height, such as 1440x900.");
    };
    const QStringList themes{u"system"_s, u"light"_s, u"dark"_s};
    const QStringList tabs = QStringList{kJobsPageName} + tabNames();
    QString theme;
    const QList<OptionEntry> entries{
        {u"demo"_s, Tr::tr("replay a recorded run"), &options.demo},
        {u"compare"_s, Tr::tr("compare the runs that are given"), &options.compare},
        {u"new-window"_s, Tr::tr("do not hand the runs to a window that is open")},
        {u"theme system|light|dark"_s, Tr::tr("the theme, for this start"), &theme, {}, themes},
        {u"screenshot FILE.png"_s, Tr::tr("save a picture of the window and exit"), &options.screenshot},
        {u"size WIDTHxHEIGHT"_s, Tr::tr("the window's size, such as 1440x900"), readSize},
        {u"tab NAME"_s, Tr::tr("the tab to show"), &options.tab, {}, tabs},
    };
    const QString synopsis = Tr::tr("[RUN-OR-FOLDER...] [OPTIONS]");
    const QString notes = Tr::tr("The tabs are: %1").arg(tabs.join(", "_L1));
    options.paths = parseCall({u"trainwatch"_s, synopsis, {}, entries, notes}, arguments);
    options.mayHandOver =
        !options.paths.isEmpty() &&
        arguments.size() == options.paths.size() + arguments.count("--compare"_L1) + arguments.count("--"_L1);
    options.theme = parseTheme(theme);
    if (!hasDisplay() && options.screenshot.isEmpty()) {
        const QString advice = Tr::tr("There is no display to open a window on.\n"
                                      "Add --screenshot FILE.png for a picture of it, or use trainwatch-cli.");
        std::ranges::for_each(advice.split(u'\n'), printError);
        exitProgram(CouldNot);
    }
    return options;
}

} // namespace tw::gui
