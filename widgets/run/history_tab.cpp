#include "base/executor.h"
#include "engine/history/history_store.h"
#include "plots/plot_grid.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QElapsedTimer>
#include <QTimer>

namespace tw {
namespace {

/// What the run's tasks have used, charted beside the run's first chart. It reads the history again and again while it
/// is visible, since another program may be the one that records.
class HistoryTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(HistoryTab)
public:
    explicit HistoryTab(const TabContext& context);

    [[nodiscard]] PlotGrid* charts() const override { return hasCharts() ? m_grid : nullptr; }
    [[nodiscard]] bool isReading() const override { return m_run && !m_usage; }

protected:
    void retranslate() override;
    void refresh() override;

private:
    [[nodiscard]] bool hasCharts() const { return m_usage && *m_usage && !(*m_usage)->plots.isEmpty(); }
    [[nodiscard]] QString whyNoCharts() const;
    void read();

    TabRequests* m_requests;
    DetailPtr m_run;
    std::optional<Result<UsageCharts>> m_usage; ///< Nothing until it has been read for this run.
    std::unique_ptr<QTimer> m_pause;            ///< A reading that is under way is dropped with it.
    PlotGrid* m_grid;
    QLabel* m_note = named("historyNote", makePlaceholder());
    QToolButton* m_showMachine = named("showMachine", makeLink());
    QWidget* m_empty = new QWidget;
};

HistoryTab::HistoryTab(const TabContext& context)
    : m_requests(context.requests),
      m_grid(named("history", new PlotGrid(PlotGrid::Role::Overview, context.viewState))) {
    installLayout(m_empty, {},
                  makeColumn(8, {stretchItem(1), m_note, {m_showMachine, 0, Qt::AlignHCenter}, stretchItem(1)}));
    installLayout(this, {}, makeColumn(0, {m_grid, m_empty}));
    connect(m_grid, &PlotGrid::stepChosen, m_requests, &TabRequests::stepChosen);
    connect(m_showMachine, &QToolButton::clicked, this, [this] { emit m_requests->tabWanted(u"system"_s); });
}

void HistoryTab::refresh() {
    const DetailPtr before = std::exchange(m_run, run());
    if (!before || !m_run || !isSameRun(*before, *m_run) || before->isLoaded() != m_run->isLoaded()) {
        m_usage.reset();
        m_pause = std::make_unique<QTimer>();
        m_pause->setSingleShot(true);
        m_pause->callOnTimeout(this, &HistoryTab::read);
        read();
    }
    retranslate();
}

void HistoryTab::read() {
    if (!m_run)
        return;
    if (m_usage && (!isVisible() || window()->isMinimized())) {
        m_pause->start();
        return;
    }
    QElapsedTimer spent;
    spent.start();
    executor().submit(
        m_pause.get(),
        [shown = m_run]() -> Result<UsageCharts> {
            const Result<Recordings> recordings = HistoryStore().recordingsOf(*shown);
            if (!recordings)
                return recordings.problem();
            return chartsOf(*recordings);
        },
        [this, spent](const Result<UsageCharts>& usage) {
            // A long history is read less often, so that reading it takes a fiftieth of the time.
            m_pause->start(int(std::clamp<qint64>(50 * spent.elapsed(), 2500, 30'000)));
            m_usage = usage;
            retranslate();
            emit m_requests->controlsChanged();
        });
}

QString HistoryTab::whyNoCharts() const {
    if (!m_run || !m_usage)
        return tr("Reading…");
    if (!*m_usage)
        return describe(m_usage->problem());
    if (m_run->isDemo)
        return tr("The demo is not recorded. For your own jobs, GPU and memory use is charted here.");
    if (m_run->task && !m_run->task->isOwn)
        return tr("Only your own jobs are recorded.");
    if (m_run->task && !m_run->task->processes.isEmpty())
        return tr("Recording has begun. The first figures appear in a few seconds.");
    if (m_run->job && !isOver(m_run->state()))
        return tr("Nothing is recorded of a job on other nodes. Add its node as a host to record it.");
    return tr("Nothing was recorded of this run. Trainwatch records while its window or its watcher runs.");
}

void HistoryTab::retranslate() {
    m_note->setText(hasCharts() ? QString() : whyNoCharts());
    m_showMachine->setText(tr("Show the machine now"));
    m_grid->setAccessibleName(tr("Charts of what the job has used"));
    m_empty->setVisible(!hasCharts());
    m_grid->setVisible(hasCharts());
    if (!hasCharts()) {
        m_grid->setPlots({}, {});
        return;
    }
    const auto shown = std::make_shared<RunDetail>(*m_run);
    shown->curves.insert((*m_usage)->curves);
    shown->plots = m_run->plots.mid(0, m_run->plots.value(0).traces.isEmpty() ? 0 : 1) + (*m_usage)->plots;
    m_grid->setPlots({{{}, shown->plots}}, PlottedRuns(shown));
}

const bool registeredHistoryTab = registerTab(
    {.position = 100, .name = "history", .title = QT_TRANSLATE_NOOP("Tabs", "History"), .make = makeTab<HistoryTab>});

} // namespace
} // namespace tw
