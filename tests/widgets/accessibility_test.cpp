#include "support/registry.h"
#include "widgets/driver.h"

#include <QAbstractItemView>
#include <QAccessible>
#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QTabBar>

namespace tw::test {
namespace {

QString pathOf(const QWidget* widget) {
    QStringList names;
    for (; widget && names.size() < 4; widget = widget->parentWidget())
        names.prepend(widget->metaObject()->className() +
                      (widget->objectName().isEmpty() ? QString() : '#' + widget->objectName()));
    return names.join('/');
}

/// The visible controls that a screen reader cannot name, that Tab never reaches, or that do not fit.
QStringList faultsIn(QWidget* window) {
    QCoreApplication::processEvents();
    QStringList faults;
    for (QWidget* widget : window->findChildren<QWidget*>()) {
        const QWidget* parent = widget->parentWidget();
        const bool isPart = parent->inherits("QComboBox") || parent->inherits("QLineEdit") ||
                            parent->inherits("QAbstractSpinBox") || parent->inherits("QTabBar") ||
                            widget->inherits("QHeaderView");
        if (!widget->isVisible() || !widget->isEnabled() || widget->window() != window || isPart)
            continue;
        const bool takesTab = (widget->focusPolicy() & Qt::TabFocus) != 0;
        auto* button = qobject_cast<QAbstractButton*>(widget);
        // On Linux a combo box is named by its value, and its purpose is its description or its label.
        const QString name = widget->inherits("QComboBox")
                                 ? widget->accessibleName()
                                 : QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
        if ((button || (takesTab && !widget->focusProxy())) && name.isEmpty())
            faults += "no name: " + pathOf(widget);
        if ((button || widget->inherits("QAbstractItemView")) && !takesTab)
            faults += "no Tab: " + pathOf(widget) + ' ' + name;
        if (auto* view = qobject_cast<QAbstractItemView*>(widget); view && view->tabKeyNavigation())
            faults += "keeps Tab: " + pathOf(widget);
        if (button && !button->text().isEmpty() && button->width() < button->minimumSizeHint().width())
            faults += "cut: " + pathOf(widget) + ' ' + name;
    }
    if (window->minimumSizeHint().width() > 1024 || window->minimumSizeHint().height() > 640)
        faults += "too large: " + pathOf(window);
    return faults;
}

class AccessibilityTest : public QObject {
    Q_OBJECT
private slots:
    void everyControlIsNamedReachableAndUnclipped_data() {
        QTest::addColumn<int>("language");
        QTest::newRow("en") << 0;
        QTest::newRow("zh") << 1;
    }
    void everyControlIsNamedReachableAndUnclipped() {
        QFETCH(const int, language);
        const Sandbox sandbox;
        sandbox.write("state/notifications.json", readFile(dataPath("stored/notifications-1.json")));
        Driver user(sandbox);
        const Actions& actions = *user.find<Actions>();
        actions.languages[language]->trigger();
        user.window.resize(1024, 640);
        QStringList faults = faultsIn(&user.window);
        const auto lookAtTabs = [&] {
            for (QAction* tab : actions.tabs) {
                tab->trigger();
                settleLayouts();
                faults += faultsIn(&user.window);
            }
        };
        const auto lookAtDialog = [&](QAction* action) {
            action->trigger();
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            QVERIFY(dialog);
            faults += faultsIn(dialog);
            if (auto* tabs = dialog->findChild<QTabBar*>())
                tabs->setCurrentIndex(1);
            faults += faultsIn(dialog);
            dialog->reject();
        };
        for (const char* name : {"swift-traceback", "hf-trainer-v5", "swift-grpo"}) {
            const QString folder = sandbox.copyRun(name);
            sandbox.writeCheckpoint(QDir(sandbox.path()).relativeFilePath(folder) + "/checkpoint-10");
            QVERIFY(user.open(folder));
            lookAtTabs();
        }
        actions.compareAll->trigger();
        QTRY_VERIFY(actions.exportTable->isEnabled());
        QTRY_VERIFY(user.window.hasLoaded());
        lookAtTabs();
        const Job job(sandbox);
        QVERIFY(user.open(job.findTask().value_or(Task()).runDir));
        QTRY_VERIFY(actions.guard->isEnabled());
        lookAtTabs();
        for (QAction* action : {actions.stop, actions.editNote, actions.hosts, actions.settings, actions.about})
            lookAtDialog(action);
        for (QAction* action : {actions.allJobs, actions.sideList}) {
            action->trigger();
            settleLayouts();
            faults += faultsIn(&user.window);
        }
        faults.removeDuplicates();
        for (const QString& fault : std::as_const(faults))
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults.size(), 0);
    }
};

REGISTER_TEST(AccessibilityTest);

} // namespace
} // namespace tw::test

#include "accessibility_test.moc"
