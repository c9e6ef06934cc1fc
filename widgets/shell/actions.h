#pragma once

#include <QAction>

#include <array>

class QMenu;

namespace tw {

/// The window's commands, with their shortcuts, words and places in the menus. What they do is wired elsewhere.
class Actions : public QObject {
    Q_OBJECT
public:
    /// The shortcuts work throughout the window.
    explicit Actions(QWidget* window);

    /// File, View and the others, as submenus.
    [[nodiscard]] QMenu* mainMenu() const { return m_mainMenu; }
    /// Panels bring their own menus.
    void addMenus(const QList<QMenu*>& menus);
    void retranslate();

    QAction* const openFolder = make(QT_TR_NOOP("&Open folder…"), QKeySequence::Open);
    QAction* const openFile = make(QT_TR_NOOP("Open log or event &file…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    QAction* const hosts = make(QT_TR_NOOP("&Hosts…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_H));
    QAction* const demo = make(QT_TR_NOOP("Try the &demo"));
    QAction* const exportCharts = make(QT_TR_NOOP("&Export charts…"), Qt::CTRL | Qt::Key_S);
    QAction* const copyCharts = make(QT_TR_NOOP("&Copy charts"), Qt::CTRL | Qt::ALT | Qt::Key_C);
    QAction* const exportData = make(QT_TR_NOOP("Export d&ata…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    QAction* const exportPage = make(QT_TR_NOOP("Export as a &web page…"));
    QAction* const exportTable = make(QT_TR_NOOP("Export &table…"));
    QAction* const compareAll = make(QT_TR_NOOP("Co&mpare the listed runs"), Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    QAction* const comparePrevious = make(QT_TR_NOOP("Compare with the &previous run"), Qt::CTRL | Qt::Key_D);
    QAction* const settings = make(QT_TR_NOOP("&Settings…"), Qt::CTRL | Qt::Key_Comma);
    QAction* const quit = make(QT_TR_NOOP("&Quit"), Qt::CTRL | Qt::Key_Q);

    QAction* const showMenu = make(QT_TR_NOOP("Menu"), Qt::Key_F10);
    QAction* const allJobs = make(QT_TR_NOOP("All &jobs"), Qt::ALT | Qt::Key_Home);
    QAction* const pickTask = make(QT_TR_NOOP("Ru&nning tasks"), Qt::CTRL | Qt::SHIFT | Qt::Key_J);
    QAction* const findRun = make(QT_TR_NOOP("F&ind a run or a note"), Qt::CTRL | Qt::Key_K);
    QAction* const sideList = make(QT_TR_NOOP("Si&de list"), Qt::CTRL | Qt::Key_B);
    QAction* const markSeen = make(QT_TR_NOOP("Mar&k ended jobs as seen"), Qt::CTRL | Qt::SHIFT | Qt::Key_M);

    QList<QAction*> tabs; ///< In the order of tabGroups().
    QAction* const find = make(QT_TR_NOOP("&Find metric or argument"), QKeySequence::Find);
    QAction* const addChart = make(QT_TR_NOOP("N&ew chart…"), Qt::CTRL | Qt::Key_N);
    QAction* const refresh = make(QT_TR_NOOP("&Refresh"), QKeySequence::Refresh);
    QAction* const pause = make(QT_TR_NOOP("&Pause updates"), Qt::CTRL | Qt::Key_P);
    QAction* const otherUsers = make(QT_TR_NOOP("Show other &users' tasks"));
    /// In the order of ThemeChoice.
    const std::array<QAction*, 3> themes{make(QT_TR_NOOP("Follow the system")), make(QT_TR_NOOP("Light")),
                                         make(QT_TR_NOOP("Dark"))};
    /// In the order of Language. Each is named in its own language, so that it can be found from the other.
    const std::array<QAction*, 2> languages{new QAction(QStringLiteral("English"), this),
                                            new QAction(QStringLiteral("简体中文"), this)};

    QAction* const editNote = make(QT_TR_NOOP("Nam&e, note and tags…"), Qt::Key_F2);
    QAction* const copyCommand = make(QT_TR_NOOP("&Copy command"), Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    QAction* const copyReport = make(QT_TR_NOOP("Copy &report"), Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    QAction* const stacks = make(QT_TR_NOOP("Show stac&ks"));
    QAction* const guard = make(QT_TR_NOOP("Stop it on a &NaN or zero loss"));
    QAction* const addRule = make(QT_TR_NOOP("Tell me &when…"));
    QAction* const showFolder = make(QT_TR_NOOP("Show &folder"));
    QAction* const openLog = make(QT_TR_NOOP("Open &log in my viewer"));
    QAction* const attachFolder = make(QT_TR_NOOP("&Attach folder…"));
    QAction* const attachLog = make(QT_TR_NOOP("Attach l&og…"));
    QAction* const tensorBoard = make(QT_TR_NOOP("Open in &TensorBoard"), Qt::CTRL | Qt::Key_T);

    QAction* const stop = make(QT_TR_NOOP("&Stop…"), Qt::CTRL | Qt::Key_Period);
    QAction* const forget = make(QT_TR_NOOP("For&get this run"), Qt::CTRL | Qt::Key_W);

    QAction* const about = make(QT_TR_NOOP("&About Trainwatch"));

private:
    /// `text` is untranslated, and is kept as the action's data.
    [[nodiscard]] QAction* make(const char* text, const QKeySequence& shortcut = {});
    /// A null among the actions stands for a separator.
    QMenu* addMenu(QWidget* parent, const char* title, const QList<QAction*>& actions);

    QMenu* m_mainMenu;
    QMenu* m_runMenu = nullptr;
    QList<QAction*> m_menuActions;
};

} // namespace tw
