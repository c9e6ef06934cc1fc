#pragma once

#include "engine/polling_engine.h"
#include "plots/plot_grid.h"
#include "shell/main_window.h"
#include "support/command_line_run.h"
#include "support/fake_engine.h"
#include "support/job.h"
#include "theme/table.h"

#include <QClipboard>
#include <QTest>

namespace tw::test {

/// How many pixels of a widget have very nearly this colour.
inline int pixelsOf(QWidget* widget, const QColor& colour) {
    const QImage image = widget->grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor pixel = image.pixelColor(x, y);
            const int distance = qAbs(pixel.red() - colour.red()) + qAbs(pixel.green() - colour.green()) +
                                 qAbs(pixel.blue() - colour.blue());
            count += distance < 60 ? 1 : 0;
        }
    }
    return count;
}

/// The texts in the box beside a chart's cursor. The state is the window's unless one is given.
inline QStringList readOutOf(const ChartView* chart, const PlotViewState* state = nullptr) {
    QStringList texts;
    for (const auto& row : readOutRows(chart->lines(), state ? *state : *chart->window()->findChild<PlotViewState*>()))
        texts += QString(row.label + "  " + row.value).trimmed();
    return texts;
}

/// Delivers the posted events. Layouts pass their needs up by one level an event.
inline void settleLayouts() {
    constexpr int kDeepestNesting = 16;
    for (int level = 0; level < kDeepestNesting; ++level)
        QCoreApplication::sendPostedEvents();
}

/// The window with its settings in a sandbox, and the few moves that a user makes in it.
template <typename EngineType>
class WindowDriver {
public:
    template <typename Setup>
    WindowDriver(const Sandbox& sandbox, const Setup& engineSetup)
        : engine(engineSetup), window({.engine = &engine,
                                       .preferences = Preferences::load(sandbox.path("state/settings.ini")),
                                       .preferencesPath = sandbox.path("state/settings.ini"),
                                       .demoProgram = programPath("trainwatch"),
                                       .notifyStore = NotifyStore(sandbox.path("state/notifications.json"))}) {
        window.resize(1440, 900);
        window.show();
        (void)QTest::qWaitForWindowActive(&window);
    }

    template <typename Widget>
    [[nodiscard]] Widget* find(const QString& name = {}) const {
        auto* widget = window.findChild<Widget*>(name);
        if (!widget)
            qFatal("The window has no %s called '%s'", Widget::staticMetaObject.className(), qPrintable(name));
        return widget;
    }
    void click(const QString& name) const { QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton); }
    [[nodiscard]] QString text(const QString& name) const { return find<QLabel>(name)->text(); }
    /// The state of the run on the page, such as `Running`. Its verdict is text("verdictWord").
    [[nodiscard]] QString state() const {
        return window.page()->shown() ? stateText(window.page()->shown()->state()) : QString();
    }
    /// Whether the tab bar shows that one of tabGroups().
    [[nodiscard]] bool hasTab(const QString& name) const {
        const auto group = std::ranges::find(tabGroups(), name, &TabGroup::name);
        return find<QTabBar>("tabBar")->isTabVisible(int(group - tabGroups().begin()));
    }
    /// The verdict and the facts that the dropdown gives for the task in view.
    [[nodiscard]] QString pickedTask() const {
        return find<TaskPicker>()->currentData(Qt::AccessibleDescriptionRole).toString();
    }
    /// Invalid if the list has no such row.
    [[nodiscard]] QModelIndex rowNamed(const QString& name, const QString& list = "runList") const {
        const QAbstractItemModel* model = find<QAbstractItemView>(list)->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
    }
    /// Waits for the row in the side list, and clicks it.
    void clickRun(const QString& name, Qt::KeyboardModifiers keys = {}) const {
        const auto* list = find<RunList>();
        if (!QTest::qWaitFor([&] { return rowNamed(name).isValid(); }, 30'000))
            qFatal("The side list has no row called '%s'", qPrintable(name));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, keys, list->visualRect(rowNamed(name)).center());
    }
    [[nodiscard]] QList<PlotCard*> cards(const QString& grid = "overview") const {
        return find<PlotGrid>(grid)->visibleCards();
    }
    [[nodiscard]] ChartView* chart(int number = 0) const { return cards().at(number)->chart(); }
    /// Waits until the log has nothing more to read, and gives what Ctrl+C then copies.
    [[nodiscard]] QString copyFromLog() const {
        const auto isIdle = [this] { return window.page()->log()->document()->isIdle(); };
        QApplication::clipboard()->clear();
        (void)QTest::qWaitFor(isIdle);
        QTest::keyClick(find<LogView>(), Qt::Key_C, Qt::ControlModifier);
        (void)QTest::qWaitFor(isIdle);
        return QApplication::clipboard()->text();
    }
    [[nodiscard]] bool waitUntilShown() const {
        return QTest::qWaitFor([this] { return window.hasLoaded() && window.page()->isVisible(); }, 30'000);
    }

    EngineType engine;
    MainWindow window;
};

/// The whole program: the window on the real engine, which scans and polls the sandbox.
class Driver : public WindowDriver<PollingEngine> {
public:
    explicit Driver(const Sandbox& sandbox)
        : WindowDriver(sandbox, EngineSetup{sandbox.host, RunStore(sandbox.path("state/runs.json")),
                                            NotifyStore(sandbox.path("state/notifications.json"))}) {}

    /// Opens a path, and waits until all of it is shown.
    [[nodiscard]] bool open(const QString& path) {
        window.opener()->open(path);
        return waitUntilShown();
    }
};

/// The window on a fake engine. Nothing changes in it unless the test publishes something.
class FakeDriver : public WindowDriver<FakeEngine> {
public:
    explicit FakeDriver(const Sandbox& sandbox) : WindowDriver(sandbox, sandbox.host) {}

    /// Reads a run's folder or a log now, and publishes it with its path as the id.
    void publish(const QString& path) {
        const RunContext context = QFileInfo(path).isDir() ? contextFor(path) : contextFor({}, path);
        engine.publishRun(localId(path), RunReader(engine.host({})).load(context));
    }
    /// Publishes it and shows it.
    [[nodiscard]] bool open(const QString& path) {
        publish(path);
        emit engine.opened({localId(path)});
        settleLayouts();
        return waitUntilShown();
    }
};

} // namespace tw::test
