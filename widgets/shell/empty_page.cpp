#include "shell/empty_page.h"

#include "theme/box_layout.h"

namespace tw {

EmptyPage::EmptyPage(const Actions& actions, const Engine* engine, const Selection* selection)
    : m_engine(engine), m_selection(selection), m_others(buttonFor(actions.otherUsers)),
      m_open(buttonFor(actions.openFolder)), m_hosts(buttonFor(actions.hosts)), m_demo(buttonFor(actions.demo)) {
    m_title->setFont(uiFont(TextSize::Title, true));
    m_title->setAlignment(Qt::AlignCenter);
    m_open->setProperty("primary", true);
    m_folder->setAcceptDrops(false);
    m_folder->setMinimumWidth(52 * fontMetrics().horizontalAdvance(u'0'));
    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), m_open, m_others, m_hosts, m_demo, stretchItem()});
    m_choices->setLayout(makeColumn(16, {buttons, {m_folder, 0, Qt::AlignHCenter}}));
    installLayout(this, {48, 24, 48, 24},
                  makeColumn(12, {stretchItem(2), m_title, m_advice, m_choices, stretchItem(3)}));
    connect(m_folder, &QLineEdit::returnPressed, this, [this] {
        if (!m_folder->text().trimmed().isEmpty())
            emit openRequested(m_folder->text().trimmed());
    });
    connect(selection, &Selection::updated, this, [this] {
        if (!m_selection->run())
            retranslate();
    });
    retranslate();
}

EmptyPage::Reason EmptyPage::reason() const {
    if (!m_selection->id().isEmpty() || !m_engine->snapshots().isEmpty())
        return Reading;
    if (std::ranges::any_of(m_engine->hosts(),
                            [](const HostStatus& host) { return !host.hasAnswered && !host.outage; }))
        return Connecting;
    if (!m_engine->hasReadAll() || m_selection->isAwaitingTask())
        return Looking;
    return m_engine->tasks().isEmpty() ? NothingFound : OnlyOthers;
}

void EmptyPage::retranslate() {
    const Reason why = reason();
    const bool isWaiting = why <= Reading;
    m_title->setText(std::array{tr("Looking for training jobs…"), tr("Connecting to your hosts…"),
                                tr("Reading the run…"), tr("No training job is running"),
                                tr("Only other users are training here")}[why]);
    m_advice->setText(
        isWaiting ? QString()
        : !m_engine->otherJobs().isEmpty()
            ? tr("Other Python jobs are running, but show no training so far.\nTo watch one anyway, pick it from the list above.")
            : tr("Start a training job in a terminal, and it appears here by itself.\nTo see an earlier run, open its folder or drop it on this window."));
    m_choices->setVisible(!isWaiting);
    m_others->setVisible(why == OnlyOthers);
    m_others->setText(tr("Show their tasks"));
    m_open->setText(tr("Open folder…"));
    m_hosts->setText(tr("Add a host…"));
    m_demo->setText(tr("Try the demo"));
    m_folder->setPlaceholderText(tr("Logging dir: type a folder and press Enter"));
    m_folder->setAccessibleName(m_folder->placeholderText());
}

} // namespace tw
