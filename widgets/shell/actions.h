#pragma once

#include <QAction>

#include <array>

class QMenuBar;

namespace tw {

/// The window's commands, with their shortcuts, words and places in the menus. What they do is wired elsewhere.
class Actions : public QObject {
    Q_OBJECT
public:
    Actions(QMenuBar* bar, QObject* parent);

    /// Panels bring their own menus.
    void addMenus(const QList<QMenu*>& menus);
    void retranslate();

    QAction* const openFolder = make(QKeySequence::Open);
    QAction* const openFile = make(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    QAction* const hosts = make(QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_H));
    QAction* const demo = make();
    QAction* const exportCharts = make(Qt::CTRL | Qt::Key_S);
    QAction* const copyCharts = make(Qt::CTRL | Qt::ALT | Qt::Key_C);
    QAction* const exportData = make(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    QAction* const exportTable = make();
    QAction* const compareAll = make(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    QAction* const comparePrevious = make(Qt::CTRL | Qt::Key_D);
    QAction* const settings = make(Qt::CTRL | Qt::Key_Comma);
    QAction* const quit = make(Qt::CTRL | Qt::Key_Q);

    QList<QAction*> tabs; ///< In the order of tabTypes().
    QAction* const find = make(QKeySequence::Find);
    QAction* const refresh = make(QKeySequence::Refresh);
    QAction* const pause = make(Qt::CTRL | Qt::Key_P);
    QAction* const otherUsers = make();
    const std::array<QAction*, 3> themes{make(), make(), make()}; ///< In the order of ThemeChoice.
    const std::array<QAction*, 2> languages{make(), make()};      ///< In the order of Language.

    QAction* const copyCommand = make(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    QAction* const copyReport = make(Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    QAction* const guard = make();
    QAction* const showFolder = make();
    QAction* const openLog = make();
    QAction* const tensorBoard = make(Qt::CTRL | Qt::Key_T);

    QAction* const stop = make(Qt::CTRL | Qt::Key_Period);
    QAction* const forget = make(Qt::CTRL | Qt::Key_W);

    QAction* const about = make();

private:
    [[nodiscard]] QAction* make(const QKeySequence& shortcut = {});

    QMenuBar* m_bar;
    QMenu* m_file;
    QMenu* m_view;
    QMenu* m_run;
    QMenu* m_help;
    QMenu* m_themes = nullptr;
    QMenu* m_languages = nullptr;
};

} // namespace tw
