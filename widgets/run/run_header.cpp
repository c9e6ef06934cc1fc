#include "run/run_header.h"

#include "analysis/plots/layouts.h"
#include "analysis/resuming.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/shell.h"
#include "model/host_path.h"
#include "theme/box_layout.h"

#include <QTimer>

#include <numeric>

namespace tw {
namespace {

QString unknown() { return u"—"_s; }

} // namespace

RunHeader::RunHeader(QWidget* parent) : Translated(parent) {
    m_name->setFont(uiFont(TextSize::Title, true));
    m_command->setFont(fixedFont());
    m_command->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_folder->setFont(fixedFont());
    m_folder->setAcceptDrops(false);
    m_folderCaption->setBuddy(m_folder);
    m_figures[Step].value->setObjectName(u"stepFigure"_s);

    auto* title = makeRow(12, {m_name, {m_state, 0, Qt::AlignVCenter}, {m_facts, 1}, m_pause});
    auto* sources =
        makeRow(8, {m_commandCaption, {m_command, 5}, m_copy, spacingItem(16), m_folderCaption, {m_folder, 4}});
    m_figureGrid->setHorizontalSpacing(12);
    m_figureGrid->setVerticalSpacing(0);
    for (int column = 0; const Figure& figure : m_figures) {
        figure.caption->setFont(uiFont(TextSize::Small));
        figure.value->setFont(uiFont(TextSize::Figure, true));
        m_figureGrid->addWidget(figure.caption, 0, column);
        m_figureGrid->addWidget(figure.value, 1, column);
        ++column;
    }
    installLayout(this, {}, makeColumn(4, {title, sources, spacingItem(4), m_figureGrid}));

    connect(m_pause, &QToolButton::clicked, this, &RunHeader::pauseToggled);
    connect(m_copy, &QToolButton::clicked, this, &RunHeader::copyCommand);
    connect(m_folder, &QLineEdit::returnPressed, this, [this] {
        m_folder->setModified(false);
        if (!m_folder->text().trimmed().isEmpty())
            emit openRequested(m_folder->text().trimmed());
    });
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &RunHeader::retranslate);
    clock->start(std::chrono::seconds(1));
    retranslate();
}

void RunHeader::setRun(const SummaryPtr& summary, const DetailPtr& run) {
    QString path = run->loggingDir.isEmpty() && !run->task ? run->logFile : run->loggingDir;
    if (path.isEmpty()) // The run may be one file, or lie in a database.
        path = run->runDir;
    const QString folder = path.isEmpty() ? path : HostPath{run->hostName, path}.text();
    // What the user is typing is left alone, unless the page has turned to another run.
    if (m_folder->text() != folder && (!m_folder->isModified() || !m_run || m_run->runDir != run->runDir))
        m_folder->setText(folder);
    m_summary = summary;
    m_run = run;
    m_name->setText(run->name);
    m_command->setText(!run->startedWith.command.isEmpty()        ? shortCommand(run->startedWith.command)
                       : run->job && !run->job->command.isEmpty() ? withoutControls(run->job->command)
                                                                  : unknown());
    m_copy->setEnabled(!run->startedWith.command.isEmpty());
    retranslate();
}

void RunHeader::setPaused(bool isPaused) {
    m_isPaused = isPaused;
    retranslate();
}

void RunHeader::copyCommand() {
    if (!m_run || m_run->startedWith.command.isEmpty())
        return;
    copyToClipboard(m_run->startedWith.shellLine());
    m_copy->setText(tr("Copied")); // Until the clock's next tick.
}

QString RunHeader::facts() const {
    const double busy = double(QDateTime::currentMSecsSinceEpoch() - m_run->phaseSinceMs) / 1000;
    const QString phase = m_run->phase.text().isEmpty() && m_run->state() == State::Starting
                              ? stateText(State::Starting)
                              : m_run->phase.text();
    QStringList parts{phase.isEmpty() ? phase : tr("%1 for %2").arg(phase, formatDuration(qMax(0.0, busy))),
                      m_run->isDemo ? tr("Demo: a recorded run, replayed") : QString(), m_run->hostName};
    if (const std::optional<ClusterJob>& job = m_run->job)
        parts << job->title() << (m_run->task ? job->facts() : QStringList());
    parts += {m_run->taskType.toUpper(), baseName(QDir::cleanPath(m_run->model))};
    if (m_run->trainer != kGenericTrainer)
        parts += m_run->trainer;
    if (const std::optional<Task>& task = m_run->task) {
        if (!task->processes.isEmpty())
            parts += tr("%n process(es)", nullptr, int(task->processes.size()));
        parts += task->devicesText();
        if (task->isContained)
            parts += tr("in a container");
        if (!task->isOwn)
            parts += tr("owned by %1").arg(task->owner.name);
    }
    if (const auto batch = effectiveBatch(*m_run))
        parts += tr("batch %1").arg(formatCount(*batch));
    if (const auto next = nextSave(*m_run))
        parts += tr("next save at step %1").arg(formatCount(*next));
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

void RunHeader::showState() {
    const Theme& theme = Theme::current();
    const QColor colour = m_summary->isLoaded() ? theme.ofState(m_run->state()) : theme.mutedText;
    m_state->setText(m_summary->isLoaded() ? stateText(m_run->state())
                                           : tr("Reading… %1%").arg(int(100 * m_summary->loadedShare)));
    const QString style = u"color: %1; background: %2; border-radius: 8px; padding: 2px 10px;"_s.arg(
        colour.name(), theme.tint(colour).name());
    if (m_state->styleSheet() != style)
        m_state->setStyleSheet(style);
    m_facts->setText(facts());
}

void RunHeader::showFigures() {
    const auto show = [this](FigureName name, const QString& caption, const QString& value) {
        m_figures[name].caption->setText(caption);
        m_figures[name].value->setText(value.isEmpty() ? unknown() : value);
    };
    const RunDetail& run = *m_run;
    const QDateTime now = QDateTime::currentDateTime();
    const QString step = run.step ? formatCount(*run.step) : unknown();
    show(Step, tr("Step"), run.maxSteps ? QString(step + " / "_L1 + formatCount(*run.maxSteps)) : step);
    QLabel* steps = m_figures[Step].value;
    steps->setMinimumWidth(steps->fontMetrics().horizontalAdvance(steps->text()) + 8); // Millions of steps are long.
    const auto steady = [](std::optional<double> value) { return value ? formatSteady(*value) : QString(); };
    const auto withSet = [&](const QString& caption, const QString& role) {
        const QString set = withoutControls(setUsedForPlainRole(run.roles, role));
        const QFontMetrics metrics(uiFont(TextSize::Small));
        return set.isEmpty() ? caption
                             : QString(caption + u" · "_s +
                                       metrics.elidedText(set, Qt::ElideMiddle, 14 * metrics.averageCharWidth()));
    };
    if (run.reward) {
        const Series evaluated = lineOfRole(run, u"eval_reward"_s);
        show(Loss, tr("Reward"), steady(run.reward));
        show(EvalLoss, withSet(tr("Eval reward"), u"eval_reward"_s),
             evaluated.isEmpty() ? QString() : formatSteady(evaluated.last().value));
    } else {
        show(Loss, tr("Loss"), steady(run.loss));
        show(EvalLoss, withSet(tr("Eval loss"), u"eval_loss"_s), steady(run.evalLoss));
    }
    show(Speed, tr("Speed"), run.secondsPerStep ? formatSpeed(*run.secondsPerStep) : QString());
    const std::optional<double> epoch = latestOfRole(run, u"epoch"_s);
    show(Epoch, tr("Epoch"), epoch ? formatValue(*epoch) : QString());
    const std::optional<double> ofOneGpu = latestOfRole(run, u"tokens_per_gpu"_s);
    const std::optional<double> tokens = ofOneGpu ? ofOneGpu : tokensPerSecond(run);
    show(Tokens, ofOneGpu ? tr("Tokens/s a GPU") : tr("Tokens/s"), tokens ? formatCount(wholeOf(*tokens)) : QString());
    const QDateTime updated = QDateTime::fromMSecsSinceEpoch(run.updatedMs.value_or(0));
    if (const auto left = run.secondsLeft())
        show(Finish, tr("Finishes in %1").arg(formatDuration(*left)),
             formatClock(now.addSecs(qint64(qMin(*left, 1e10)))));
    else if (!isOver(run.state()))
        show(Finish, tr("Finishes"), {});
    else
        show(Finish, tr("Last wrote at"), run.updatedMs ? formatClock(updated) : QString());
    show(Updated, m_isPaused ? tr("Updated (paused)") : tr("Updated"),
         run.updatedMs ? tr("%1 ago").arg(formatDuration(double(updated.secsTo(now)))) : QString());
    fitFigures();
}

void RunHeader::fitFigures() {
    // In pixels. A column's width grows in coarse steps, so that the columns do not move when a figure changes.
    constexpr int kWidthStep = 16;
    constexpr std::array<int, FigureCount> kLeastSteps{6, 3, 4, 4, 6, 5, 6, 7};
    std::array<int, FigureCount> needed{};
    std::array<int, FigureCount> steady{};
    for (size_t column = 0; column < FigureCount; ++column) {
        const auto widthOf = [](const QLabel* label) { return label->fontMetrics().horizontalAdvance(label->text()); };
        needed[column] = qMax(widthOf(m_figures[column].caption), widthOf(m_figures[column].value)) + 2;
        steady[column] = kWidthStep * qMax(kLeastSteps[column], needed[column] / kWidthStep + 1);
    }
    needed[Step] = qMax(needed[Step], m_figures[Step].value->minimumWidth());
    const auto fits = [this](const std::array<int, FigureCount>& widths) {
        const auto gaps = int(FigureCount - std::ranges::count(widths, 0) - 1);
        return std::accumulate(widths.begin(), widths.end(), gaps * m_figureGrid->horizontalSpacing()) <= width();
    };
    // These two are shown only where they are known and there is room.
    for (const FigureName name : {Epoch, Tokens}) {
        if (m_figures[name].value->text() == unknown())
            needed[name] = steady[name] = 0;
    }
    for (const FigureName name : {Epoch, Tokens}) {
        if (!fits(needed))
            needed[name] = steady[name] = 0;
        m_figures[name].caption->setVisible(needed[name] > 0);
        m_figures[name].value->setVisible(needed[name] > 0);
    }
    for (int column = 0; const int share : fits(steady) ? steady : needed)
        m_figureGrid->setColumnStretch(column++, share);
}

void RunHeader::resizeEvent(QResizeEvent* /*event*/) { fitFigures(); }

void RunHeader::retranslate() {
    m_pause->setText(m_isPaused ? tr("Resume updates") : tr("Pause updates"));
    m_commandCaption->setText(tr("Command"));
    m_copy->setText(tr("Copy"));
    m_copy->setToolTip(tr("Copies the command with its folder and variables. Secrets are masked."));
    m_folderCaption->setText(tr("Logging dir"));
    m_folder->setPlaceholderText(tr("Type a folder and press Enter"));
    if (m_run) {
        showState();
        showFigures();
    }
}

} // namespace tw
