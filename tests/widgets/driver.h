#pragma once

#include "support/job.h"
#include "window/main_window.h"

#include <QTest>

namespace tw::test {

/// The real window on a sandbox, and the few moves that a user makes in it.
class Driver {
public:
    explicit Driver(const Sandbox& sandbox)
        : window({.host = sandbox.host,
                  .store = RunStore(sandbox.path("state/runs.json")),
                  .preferences = Preferences::load(sandbox.path("state/settings.ini")),
                  .preferencesPath = sandbox.path("state/settings.ini"),
                  .demoProgram = TEST_PROGRAMS "/trainwatch"}) {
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
    /// Opens a path, and waits until all of it is shown.
    [[nodiscard]] bool open(const QString& path) {
        window.open(path);
        return QTest::qWaitFor([this] { return window.hasLoaded() && window.page()->isVisible(); }, 10'000);
    }

    MainWindow window;
};

} // namespace tw::test
