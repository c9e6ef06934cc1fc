#include "jobs/task_picker.h"

#include "analysis/verdicts.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/shell.h"
#include "engine/named_job.h"
#include "jobs/run_wording.h"
#include "model/program.h"
#include "theme/verdict_mark.h"

#include <QAbstractItemView>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QWheelEvent>

namespace tw {
namespace {

enum TaskRole : quint16 { FactsRole = Qt::UserRole, CommandRole, HeadingRole, KindRole, VerdictRole, ProgressRole };

/// The name and the verdict, then the facts, then the command line. The first row of a group has its heading above it.
class TaskDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {0, headingHeightOf(index) + 3 * m_fonts.lineHeight + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        const QRect row = option.rect.adjusted(0, headingHeightOf(index), 0, 0);
        painter->save();
        painter->fillRect(option.rect, theme.page);
        painter->fillRect(row, option.state.testFlag(QStyle::State_Selected) ? theme.selection : theme.page);
        painter->setRenderHint(QPainter::Antialiasing);
        QRect line(row.left() + 10, option.rect.top() + 8, row.width() - 20, m_fonts.lineHeight);
        paintLine(*painter, line, index.data(HeadingRole).toString(), m_fonts.strongCaption, theme.mutedText);
        line = QRect(row.left() + 10, row.top() + 6, row.width() - 20, m_fonts.lineHeight);
        const auto kind = Verdict::Kind(index.data(KindRole).toInt());
        const QVariant progress = index.data(ProgressRole);
        paintVerdictMark(*painter, markBoxAt(line), kind,
                         progress.isValid() ? std::optional(progress.toDouble()) : std::nullopt);
        line.adjust(kMarkSide + 8, 0, 0, 0);
        QRect facts = line.translated(0, m_fonts.lineHeight);
        QRect command = facts.translated(0, m_fonts.lineHeight);
        paintLine(*painter, line, index.data().toString(), m_fonts.strong, theme.text);
        line.adjust(12, 0, 0, 0);
        paintLine(*painter, line, index.data(VerdictRole).toString(), m_fonts.normal,
                  kind <= Verdict::AtRisk ? colourOfVerdict(kind) : theme.text);
        paintLine(*painter, facts, index.data(FactsRole).toString(), m_fonts.caption, theme.mutedText);
        paintLine(*painter, command, index.data(CommandRole).toString(), m_fixedFont, theme.mutedText);
        painter->restore();
    }

private:
    [[nodiscard]] int headingHeightOf(const QModelIndex& index) const {
        return index.data(HeadingRole).toString().isEmpty() ? 0 : m_fonts.lineHeight + 10;
    }

    RowFonts m_fonts;
    QFont m_fixedFont = fixedFont();
};

} // namespace

TaskPicker::TaskPicker(const Engine* engine) : m_engine(engine) {
    setObjectName(u"taskPicker"_s);
    setItemDelegate(new TaskDelegate(this));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setFixedWidth(33 * m_fonts.digitWidth);
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (row < m_taskCount) {
            emit chosen(Engine::idOf(m_tasks[row]));
            return;
        }
        emit otherJobChosen(Task(m_tasks[row])); // A copy, since the receiver may change the list.
        markCurrent();
    });
    connect(engine, &Engine::tasksChanged, this, &TaskPicker::updateTasks);
    connect(engine, &Engine::hostsChanged, this, &TaskPicker::retranslate);
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] { // Verdicts change, and the running times grow.
        if (view()->isVisible())
            retranslate();
        update();
    });
    clock->start(std::chrono::seconds(1));
    connect(engine, &Engine::runChanged, this, [this](const RunId& id) {
        if (id == m_currentRun && currentIndex() >= 0)
            describeRow(currentIndex());
    });
    retranslate();
}

void TaskPicker::updateTasks() {
    QList<Task> tasks = m_engine->tasks();
    tasks.removeIf([this](const Task& task) { return !task.isOwn && !m_listsOtherUsers; });
    m_taskCount = int(tasks.size());
    tasks += m_engine->otherJobs();
    for (auto row = int(m_tasks.size()) - 1; row >= 0; --row) {
        if (std::ranges::find(tasks, m_tasks[row].id, &Task::id) == tasks.end()) {
            m_tasks.removeAt(row);
            removeItem(row);
        }
    }
    for (int row = 0; row < tasks.size(); ++row) {
        const auto known = int(std::ranges::find(m_tasks, tasks[row].id, &Task::id) - m_tasks.begin());
        if (known == row && known < m_tasks.size())
            continue;
        if (known < m_tasks.size()) { // A job that has begun to run moves up.
            m_tasks.removeAt(known);
            removeItem(known);
        }
        m_tasks.insert(row, tasks[row]);
        insertItem(row, QString());
    }
    m_tasks = tasks;
    markCurrent();
}

void TaskPicker::setListsOtherUsers(bool lists) {
    m_listsOtherUsers = lists;
    updateTasks();
}

void TaskPicker::markCurrent() {
    const auto task = std::ranges::find(m_tasks, m_currentRun, &Engine::idOf);
    setCurrentIndex(task == m_tasks.end() ? -1 : int(task - m_tasks.begin()));
    retranslate();
}

void TaskPicker::setCurrentRun(const RunId& id) {
    if (std::exchange(m_currentRun, id) != id)
        markCurrent();
}

void TaskPicker::showPopup() {
    retranslate();
    view()->setMinimumWidth(qMin(76 * m_fonts.digitWidth, window()->width() - 48));
    QComboBox::showPopup();
    // The list is wider than the box, which is at the window's right edge.
    QWidget* popup = view()->window();
    popup->move(qMax(window()->geometry().left(), mapToGlobal(rect().topRight()).x() + 1 - popup->width()), popup->y());
}

SummaryPtr TaskPicker::runAt(int row) const {
    return row < m_taskCount ? m_engine->snapshot(Engine::idOf(m_tasks[row])) : nullptr;
}

QString TaskPicker::nameAt(int row) const {
    if (const SummaryPtr run = runAt(row))
        return run->shownName();
    const Task& task = m_tasks[row];
    const QString name = runNameOf(task);
    return !name.isEmpty() ? name : task.job && task.isWholeJob() ? task.job->label() : scriptNameOf(task.command);
}

QString TaskPicker::factsOf(const Task& task) {
    const QDateTime started = QDateTime::fromMSecsSinceEpoch(task.startedMs);
    QStringList parts{task.isDemo ? tr("Demo") : QString(),
                      task.hostName,
                      task.isOwn ? QString() : task.owner.name,
                      task.isKernel ? tr("Notebook") : QString(),
                      task.taskType.toUpper(),
                      baseName(cleanWrittenPath(task.model)),
                      task.devicesText()};
    if (task.job && task.isWholeJob())
        parts << task.job->title() << task.job->name << task.job->facts();
    else
        parts << tr("pid %1").arg(task.id.pid) << tr("started %1").arg(formatClock(started))
              << formatDuration(double(started.secsTo(QDateTime::currentDateTime())));
    return joinedByDots(parts);
}

void TaskPicker::describeRow(int row) {
    const Task& task = m_tasks[row];
    const QString command = task.job && task.command.isEmpty()
                                ? (task.job->command.isEmpty() ? task.job->workingFolder : task.job->command)
                                : shellJoin(task.command);
    const SummaryPtr run = runAt(row);
    const Verdict verdict = run ? verdictOf(*run) : Verdict();
    const QString verdictLine = run ? verdict.line() : QString();
    const std::optional<double> progress = run ? run->progress() : std::nullopt;
    const QString facts = factsOf(task);
    setItemText(row, withoutControls(nameAt(row)));
    setItemData(row, facts, FactsRole);
    setItemData(row, command, CommandRole);
    setItemData(row, row == m_taskCount ? tr("Other Python jobs, which show no training") : QString(), HeadingRole);
    setItemData(row, int(verdict.kind), KindRole);
    setItemData(row, verdictLine, VerdictRole);
    setItemData(row, progress ? QVariant(*progress) : QVariant(), ProgressRole);
    setItemData(row, joinedByDots({verdictLine, facts}), Qt::AccessibleDescriptionRole);
    setItemData(row, plainToolTip(command), Qt::ToolTipRole);
}

void TaskPicker::retranslate() {
    for (int row = 0; row < m_tasks.size(); ++row)
        describeRow(row);
    setToolTip(currentData(Qt::ToolTipRole).toString());
    setAccessibleName(tr("Running tasks"));
    update();
}

void TaskPicker::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    field.adjust(0, 0, 6, 0); // The arrow has room to spare.
    if (currentIndex() < 0) {
        paintCounts(painter, field);
        return;
    }
    const SummaryPtr run = runAt(currentIndex());
    paintVerdictMark(painter, markBoxAt(field), run ? verdictOf(*run).kind : Verdict::Unknown,
                     run ? run->progress() : std::nullopt);
    field.adjust(kMarkSide + 6, 0, 0, 0);
    if (m_taskCount > 1)
        paintLine(painter, field, u' ' + tr("%1 more").arg(m_taskCount - 1), m_fonts.caption, theme.mutedText,
                  Qt::AlignRight);
    paintLine(painter, field, currentText(), m_fonts.normal, theme.text, Qt::AlignLeft, Qt::ElideMiddle);
    field.adjust(8, 0, 0, 0);
    paintLine(painter, field, m_tasks[currentIndex()].hostName, m_fonts.caption, theme.mutedText);
}

void TaskPicker::paintCounts(QPainter& painter, QRect field) const {
    const Theme& theme = Theme::current();
    if (m_taskCount == 0) {
        const auto hidden = int(m_engine->tasks().size());
        paintLine(painter, field,
                  count() > 0  ? tr("%n other Python job(s)", nullptr, count())
                  : hidden > 0 ? tr("None of yours; other users have %n", nullptr, hidden)
                               : tr("No task is running"),
                  m_fonts.normal, theme.mutedText);
        return;
    }
    int troubled = 0;
    for (int row = 0; row < m_taskCount; ++row) {
        const SummaryPtr run = runAt(row);
        troubled += run && verdictOf(*run).needsAttention ? 1 : 0;
    }
    paintLine(painter, field, tr("%n task(s)", nullptr, m_taskCount), m_fonts.normal, theme.text);
    field.adjust(8, 0, 0, 0);
    if (troubled > 0)
        paintLine(painter, field, tr("%1 in trouble").arg(troubled), m_fonts.caption, theme.mutedText);
}

/// A stray turn of the wheel must not change which job Stop applies to.
void TaskPicker::wheelEvent(QWheelEvent* event) { event->ignore(); }

} // namespace tw
