#include "shell/top_bar.h"

#include "base/language.h"
#include "theme/box_layout.h"

#include <QPushButton>

namespace tw {

TopBar::TopBar(const Actions& actions, const Engine* engine, Selection* selection)
    : m_engine(engine), m_refresh(named("refresh", buttonFor(actions.refresh))),
      m_hosts(named("hosts", buttonFor(actions.hosts))), m_open(named("open", buttonFor(actions.openFolder))),
      m_tensorBoard(named("tensorBoard", buttonFor(actions.tensorBoard))),
      m_stop(named("stop", buttonFor(actions.stop))), m_language(new QPushButton(u"EN / 中文"_s)) {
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
    connect(m_otherUsers, &QCheckBox::toggled, m_picker, &TaskPicker::setListsOtherUsers);
    connect(engine, &Engine::hostsChanged, this, &TopBar::retranslate);
    connect(m_picker, &TaskPicker::chosen, selection, &Selection::choose);
    connect(m_picker, &TaskPicker::otherJobChosen, selection, &Selection::watchJob);
    connect(selection, &Selection::updated, this, [this, selection] {
        m_picker->setCurrentRun(selection->id(), selection->run() ? selection->run()->state() : State::Starting);
    });
    retranslate();
}

void TopBar::retranslate() {
    m_caption->setText(tr("Running tasks"));
    m_otherUsers->setText(tr("Other users"));
    m_otherUsers->setToolTip(tr("List other users' tasks too"));
    m_refresh->setText(tr("Refresh"));
    const auto lost =
        std::ranges::count_if(m_engine->hosts(), [](const HostStatus& host) { return host.outage.has_value(); });
    m_hosts->setText(lost > 0 ? tr("Hosts (%1 lost)…").arg(lost) : tr("Hosts…"));
    m_open->setText(tr("Open folder…"));
    m_tensorBoard->setText(u"TensorBoard"_s);
    m_stop->setText(tr("Stop…"));
    m_language->setAccessibleName(tr("Switch language"));
}

} // namespace tw
