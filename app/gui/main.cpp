#include "base/language.h"
#include "base/threads.h"
#include "engine/demo/demo_job.h"
#include "engine/polling_engine.h"
#include "handover.h"
#include "hosts/local/local_host.h"
#include "hosts/remote/shell_connection.h"
#include "options.h"
#include "platform/desktop.h"
#include "platform/desktop_entries.h"
#include "platform/this_program.h"
#include "plots/chart_view.h"
#include "settings/ssh_question.h"
#include "shell/main_window.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QFontDatabase>
#include <QProcess>

namespace tw::gui {
namespace {

constexpr int kCheckPauseMs = 3;
/// A layout passes a change up by one level for each round of events.
constexpr int kDeepestLayouts = 16;
/// Asks for the quickest compression. A PNG loses nothing at any quality.
constexpr int kQuickPngQuality = 80;
/// A picture is taken after this even if some file never answers.
constexpr std::chrono::seconds kLongestLoad(60);

/// Loads the font that the relocatable archive carries, if the system has none for Chinese.
void addBundledFont() {
    const QString file = QCoreApplication::applicationDirPath() + "/../share/trainwatch/fonts/wqy-microhei.ttc"_L1;
    if (!QFile::exists(file) || !QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty())
        return;
    QFontDatabase::addApplicationFont(file);
    // A server may have no fontconfig rules, and then nothing else says which face a generic name means.
    QFont::insertSubstitution(QApplication::font().family(), u"WenQuanYi Micro Hei"_s);
    QFont::insertSubstitution(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
                              u"WenQuanYi Micro Hei Mono"_s);
}

void setUpApplication() {
    QApplication::setApplicationVersion(QStringLiteral(TRAINWATCH_VERSION));
    QApplication::setDesktopFileName(QStringLiteral(TRAINWATCH_APP_ID));
    QApplication::setWindowIcon(QIcon(u":/icon.svg"_s));
    addBundledFont();
}

void takeScreenshotWhenLoaded(MainWindow& window, const QString& file) {
    auto* timer = new QTimer(&window);
    QObject::connect(window.messages(), &MessageBanner::problemShown, &window, cli::printError);
    QObject::connect(timer, &QTimer::timeout, &window,
                     [&window, file, end = QDeadlineTimer(kLongestLoad), loadedChecks = 0]() mutable {
                         loadedChecks = window.hasLoaded() ? loadedChecks + 1 : 0;
                         if (loadedChecks < 3 && !end.hasExpired())
                             return;
                         for (int level = 0; level < kDeepestLayouts; ++level)
                             QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
                         std::ranges::for_each(window.findChildren<ChartView*>(), &ChartView::finish);
                         const bool isSaved = window.grab().save(file, "PNG", kQuickPngQuality);
                         if (!isSaved)
                             cli::printError(Tr::tr("The picture could not be written to %1.").arg(file));
                         QCoreApplication::exit(isSaved ? 0 : 1);
                     });
    timer->start(kCheckPauseMs);
}

void take(MainWindow& window, const Handover& handover) {
    for (const QString& path : handover.paths)
        window.opener()->openFrom(path, handover.workingFolder);
    if (handover.compares)
        window.comparison()->compareOpened();
    window.bringToFront();
}

int showWindow(const Options& options) {
    quitOnTermination();
    if (options.mayHandOver && handOver({options.paths, QDir::currentPath(), options.compare})) {
        cli::printError(Tr::tr("Opened in the window that is already running."));
        return 0;
    }
    const bool isScreenshot = !options.screenshot.isEmpty();
    Preferences preferences = Preferences::load();
    if (isScreenshot)
        preferences.windowGeometry = preferences.sideSplit = preferences.logSplit = {};
    preferences.isLogFolded = isScreenshot ? std::nullopt : preferences.isLogFolded;
    const QString watcherProgram = isScreenshot ? QString() : platform::programBesideThis(u"trainwatch-cli"_s);
    PollingEngine engine({.host = std::make_shared<LocalHost>(),
                          .notifyStore = NotifyStore(),
                          .askpassProgram = isScreenshot ? QString() : QCoreApplication::applicationFilePath(),
                          .role = isScreenshot ? std::nullopt : std::optional(WatchingProgram()),
                          .watcherProgram = watcherProgram});
    MainWindow window({.engine = &engine,
                       .preferences = preferences,
                       .preferencesPath = isScreenshot ? QString() : Preferences::defaultPath(),
                       .language = options.language,
                       .theme = options.theme,
                       .demoProgram = QCoreApplication::applicationFilePath(),
                       .watcherProgram = watcherProgram});
    if (options.size.isValid() || isScreenshot)
        window.resize(options.size.isValid() ? options.size : QSize(1440, 900));
    window.startOn(options.tab);
    window.show();
    for (const QString& path : options.paths)
        window.opener()->open(path);
    if (options.compare)
        window.comparison()->compareOpened();
    else if (options.paths.isEmpty() && !options.demo && !isScreenshot && options.tab != kJobsPageName)
        window.comparison()->restore();
    if (options.demo)
        window.opener()->startDemo(!options.tab.isEmpty() && options.tab != kJobsPageName);
    if (isScreenshot)
        takeScreenshotWhenLoaded(window, options.screenshot);
    else
        takeHandovers(&window, [&window](const Handover& handover) { take(window, handover); });
    QApplication::setQuitOnLastWindowClosed(false); // On macOS, a dialog may close while the window is hidden.
    QObject::connect(&window, &MainWindow::closed, [] { QCoreApplication::exit(); });
    // Not after the event loop, which Windows does not leave at logout.
    QObject::connect(qApp, &QCoreApplication::aboutToQuit, &window, &MainWindow::savePreferences);
    const int status = QApplication::exec();
    engine.finishSending();
    return status;
}

/// ssh starts this program again for each of its questions, and reads the answer from its output.
int answerSsh(char** argv, const QString& prompt) {
    if (!hasDisplay())
        return 1;
    int argc = 1; // The prompt may come from the far side, and must not be taken for an option.
    const QApplication application(argc, argv);
    setUpApplication();
    const Preferences preferences = Preferences::load();
    setLanguage(preferences.language.value_or(systemLanguage()));
    const ThemeSwitch theme(preferences.theme, nullptr);
    SshQuestion question(qEnvironmentVariable(kAskVariable), prompt, qEnvironmentVariable("SSH_ASKPASS_PROMPT"));
    // Windows leaves the window of a background program's child behind the others.
    question.setWindowFlag(Qt::WindowStaysOnTopHint, kIsOnWindows);
    if (question.exec() != QDialog::Accepted) {
        abandonLogin();
        return 1;
    }
    return std::puts(question.answer().toUtf8().constData()) < 0 || std::fflush(stdout) != 0 ? 1 : 0;
}

int startCommandLineDetached(const QStringList& arguments) {
    QProcess child;
    child.setProgram(platform::programBesideThis(u"trainwatch-cli"_s));
    child.setArguments(arguments);
    child.setStandardInputFile(QProcess::nullDevice());
    child.setStandardOutputFile(QProcess::nullDevice());
    child.setStandardErrorFile(QProcess::nullDevice());
    platform::prepareToDetach(child);
    return child.startDetached() ? 0 : 1;
}

int run(int argc, char** argv) {
    prepareProgram();
    filterQtWarnings();
    const QStringList arguments = programArguments(argc, argv);
    if (qEnvironmentVariableIsSet(kAskVariable))
        return answerSsh(argv, arguments.join(u' ')); // ssh.exe does not quote a prompt that begins with a quote.
    Options options;
    { // Help and mistakes need no display.
        const QCoreApplication console(argc, argv);
        if (isDemoProcess(QString::fromLocal8Bit(argv[0])))
            return replayDemo();
        if (arguments.value(0) == platform::kNoConsoleOption)
            return startCommandLineDetached(arguments.mid(1));
        options = parseOptions(arguments);
    }
    explainLackOfMemory();
    fitThreadsToMemoryLimit();
    constexpr int kThreadsForQt = 8; // For the display, D-Bus and painting. Qt hangs if it is refused one.
    if (!canStartThreads(kThreadsForQt)) {
        cli::printError(describeThreadShortage());
        return 1;
    }
    if (!hasDisplay())
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    setUpApplication();
    cli::exitProgram(showWindow(options));
}

} // namespace
} // namespace tw::gui

int main(int argc, char** argv) { return tw::gui::run(argc, argv); }
