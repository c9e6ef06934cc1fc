#include "options.h"

#include "base/encoding.h"
#include "base/licences.h"
#include "platform/this_program.h"

#include <QCommandLineParser>

namespace tw::gui {
namespace {

struct WindowUsage {
    Q_DECLARE_TR_FUNCTIONS(WindowUsage)
};

constexpr int kWrongCall = 2;
constexpr int kLargestSide = 16384;

int mistake(const QString& message) {
    printError(withoutControls(message));
    printError(WindowUsage::tr("See trainwatch --help."));
    return kWrongCall;
}

QString helpText() {
    return WindowUsage::tr("Usage: trainwatch [RUN-OR-FOLDER...] [OPTIONS]\n"
                           "\n"
                           "  --demo                     replay a recorded run\n"
                           "  --compare                  compare the runs that are given\n"
                           "  --new-window               do not hand the runs to a window that is open\n"
                           "  --lang en|zh               the language, for this start\n"
                           "  --theme system|light|dark  the theme, for this start\n"
                           "  --screenshot FILE.png      save a picture of the window and exit\n"
                           "  --size 1440x900            the window's size\n"
                           "  --tab NAME                 overview, metrics, arguments, health, checkpoints, system,\n"
                           "                             efficiency, results or texts\n"
                           "  --help, --version");
}

} // namespace

void printError(const QString& message) { std::fputs((message.toUtf8() + '\n').constData(), stderr); }

std::variant<Options, int> parseOptions(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(u"demo"_s), QCommandLineOption(u"compare"_s),
                       QCommandLineOption(u"new-window"_s), QCommandLineOption(u"version"_s),
                       QCommandLineOption(QStringList{u"h"_s, u"help"_s})});
    for (const QString& name : u"lang theme screenshot size tab"_s.split(u' '))
        parser.addOption({name, {}, name});
    const bool isWellFormed = parser.parse(QStringList{u"trainwatch"_s} + arguments);

    Options options;
    options.language = parseLanguage(parser.value(u"lang"_s));
    setLanguage(options.language.value_or(systemLanguage()));
    if (!isWellFormed)
        return mistake(parser.errorText());
    if (parser.isSet(u"help"_s) || parser.isSet(u"version"_s)) {
        const QString text =
            parser.isSet(u"help"_s) ? helpText() : u"trainwatch " TRAINWATCH_VERSION "\n"_s + licenceNotice();
        std::puts(text.toUtf8().constData());
        return 0;
    }
    options.paths = parser.positionalArguments();
    options.compare = parser.isSet(u"compare"_s);
    options.demo = parser.isSet(u"demo"_s);
    options.mayHandOver =
        !options.paths.isEmpty() && parser.optionNames().size() == parser.optionNames().count("compare"_L1);
    options.theme = parseTheme(parser.value(u"theme"_s));
    options.screenshot = parser.value(u"screenshot"_s);
    const QStringList sides = parser.value(u"size"_s).split(u'x');
    if (const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
        sides.size() == 2 && !size.isEmpty() && qMax(size.width(), size.height()) <= kLargestSide)
        options.size = size;
    const qsizetype tab = RunTabs::names().indexOf(parser.value(u"tab"_s));
    options.tab = RunTabs::Tab(qMax<qsizetype>(0, tab));

    const std::initializer_list<std::tuple<QString, bool, QString>> checks{
        {u"lang"_s, options.language.has_value(), u"en, zh"_s},
        {u"theme"_s, options.theme.has_value(), u"system, light, dark"_s},
        {u"size"_s, options.size.isValid(), u"1440x900"_s},
        {u"tab"_s, tab >= 0, RunTabs::names().join(", "_L1)}};
    for (const auto& [name, isValid, examples] : checks) {
        if (parser.isSet(name) && !isValid)
            return mistake(
                WindowUsage::tr("--%1 cannot be \"%2\". It takes: %3").arg(name, parser.value(name), examples));
    }
    if (!hasDisplay() && options.screenshot.isEmpty()) {
        printError(WindowUsage::tr("There is no display to open a window on.\n"
                                   "Add --screenshot FILE.png for a picture of it, or use trainwatch-cli."));
        return 1;
    }
    return options;
}

} // namespace tw::gui
