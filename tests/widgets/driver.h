#pragma once

#include "engine/polling_engine.h"
#include "plots/plot_grid.h"
#include "shell/main_window.h"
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

/// The real window on a sandbox, and the few moves that a user makes in it.
class Driver {
public:
    explicit Driver(const Sandbox& sandbox)
        : engine({sandbox.host, RunStore(sandbox.path("state/runs.json")),
                  NotifyStore(sandbox.path("state/notifications.json"))}),
          window({.engine = &engine,
                  .preferences = Preferences::load(sandbox.path("state/settings.ini")),
                  .preferencesPath = sandbox.path("state/settings.ini"),
                  .demoProgram = TEST_PROGRAMS "/trainwatch",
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
    /// Opens a path, and waits until all of it is shown.
    [[nodiscard]] bool open(const QString& path) {
        window.open(path);
        return QTest::qWaitFor([this] { return window.hasLoaded() && window.page()->isVisible(); }, 30'000);
    }

    PollingEngine engine;
    MainWindow window;
};

} // namespace tw::test
