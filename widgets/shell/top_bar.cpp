#include "shell/top_bar.h"

#include "base/language.h"
#include "theme/box_layout.h"

#include <QPushButton>

namespace tw {
namespace {

/// A button that triggers the action, and shares its enabled state and its reason for being disabled.
QPushButton* buttonFor(QAction* action, const QString& name) {
    auto* button = new QPushButton;
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(plainToolTip(action->statusTip()));
    };
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

} // namespace

TopBar::TopBar(const Actions& actions, const Engine* engine, Selection* selection)
    : m_refresh(buttonFor(actions.refresh, u"refresh"_s)), m_hosts(buttonFor(actions.hosts, u"hosts"_s)),
      m_open(buttonFor(actions.openFolder, u"open"_s)), m_tensorBoard(buttonFor(actions.tensorBoard, u"tensorBoard"_s)),
      m_stop(buttonFor(actions.stop, u"stop"_s)), m_language(new QPushButton(u"EN / 中文"_s)) {
    setObjectName(u"topBar"_s);
    m_caption->setBuddy(m_picker);
    m_picker->setMaximumWidth(84 * fontMetrics().horizontalAdvance(u'0'));
    m_stop->setProperty("danger", true);
    m_language->setObjectName(u"language"_s);
    m_language->setFocusPolicy(Qt::TabFocus);
    installLayout(this, {16, 4, 16, 8},
                  makeRow(8, {m_caption,
                              {m_picker, 100},
                              m_refresh,
                              m_otherUsers,
                              stretchItem(1),
                              m_hosts,
                              m_open,
                              m_tensorBoard,
                              m_stop,
                              m_language}));
    connect(m_otherUsers, &QCheckBox::clicked, actions.otherUsers, &QAction::trigger);
    connect(actions.otherUsers, &QAction::toggled, m_otherUsers, &QCheckBox::setChecked);
    connect(m_language, &QPushButton::clicked, this,
            [languages = actions.languages] { languages[currentLanguage() == Language::English ? 1 : 0]->trigger(); });
    followEngine(engine, selection);
    retranslate();
}

void TopBar::followEngine(const Engine* engine, Selection* selection) {
    const auto showTasks = [this, engine] {
        QList<Task> tasks = engine->tasks();
        const auto hidden =
            tasks.removeIf([this](const Task& task) { return !task.isOwn && !m_otherUsers->isChecked(); });
        m_picker->setTasks(tasks, int(hidden));
    };
    connect(engine, &Engine::tasksChanged, this, showTasks);
    connect(m_otherUsers, &QCheckBox::toggled, this, showTasks);
    connect(engine, &Engine::hostsChanged, this, [this, engine] {
        QStringList lost;
        for (const auto hosts = engine->hosts(); const auto& [name, host] : hosts.asKeyValueRange()) {
            if (host.outage)
                lost += name;
        }
        m_lostHosts = lost.size();
        m_picker->setLostHosts(lost);
        retranslate();
    });
    connect(m_picker, &TaskPicker::chosen, selection, &Selection::choose);
    connect(selection, &Selection::updated, this, [this, selection] {
        m_picker->setCurrentRun(selection->id(), selection->run() ? selection->run()->state() : State::Starting);
    });
}

void TopBar::retranslate() {
    m_caption->setText(tr("Running tasks"));
    m_otherUsers->setText(tr("Other users"));
    m_otherUsers->setToolTip(tr("List other users' tasks too"));
    m_refresh->setText(tr("Refresh"));
    m_hosts->setText(m_lostHosts > 0 ? tr("Hosts (%1 lost)…").arg(m_lostHosts) : tr("Hosts…"));
    m_open->setText(tr("Open folder…"));
    m_tensorBoard->setText(u"TensorBoard"_s);
    m_stop->setText(tr("Stop…"));
    m_language->setAccessibleName(tr("Switch language"));
}

} // namespace tw
