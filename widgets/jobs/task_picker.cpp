#include "jobs/task_picker.h"

#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/shell.h"
#include "engine/named_job.h"
#include "model/program.h"
#include "plots/chart_painting.h"

#include <QAbstractItemView>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QWheelEvent>

namespace tw {
namespace {

constexpr int kCommandRole = Qt::UserRole;
constexpr int kHeadingRole = Qt::UserRole + 1;

int headingHeightOf(const QStyleOptionViewItem& option, const QModelIndex& index) {
    return index.data(kHeadingRole).toString().isEmpty() ? 0 : option.fontMetrics.height() + 12;
}

/// The summary, with the command line beneath it. The first row of a group has the group's heading above it.
class TaskDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0,
                headingHeightOf(option, index) + option.fontMetrics.height() + QFontMetrics(fixedFont()).height() + 16};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        const QRect row = option.rect.adjusted(0, headingHeightOf(option, index), 0, 0);
        const QRect box = row.adjusted(10, 6, -10, -7);
        painter->save();
        painter->fillRect(option.rect, theme.page);
        painter->setFont(uiFont(TextSize::Small, true));
        painter->setPen(theme.mutedText);
        painter->drawText(option.rect.adjusted(10, 8, -10, 0), Qt::AlignTop, index.data(kHeadingRole).toString());
        painter->fillRect(row, option.state.testFlag(QStyle::State_Selected) ? theme.selection : theme.page);
        painter->setFont(uiFont(TextSize::Normal));
        painter->setPen(theme.text);
        painter->drawText(box, Qt::AlignTop,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, box.width()));
        painter->setFont(fixedFont());
        painter->setPen(theme.mutedText);
        painter->drawText(
            box, Qt::AlignBottom,
            painter->fontMetrics().elidedText(index.data(kCommandRole).toString(), Qt::ElideRight, box.width()));
        painter->restore();
    }
};

} // namespace

TaskPicker::TaskPicker(const Engine* engine) : m_engine(engine) {
    setObjectName(u"taskPicker"_s);
    setItemDelegate(new TaskDelegate(this));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(16);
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
    connect(clock, &QTimer::timeout, this, &TaskPicker::retranslate);
    clock->start(std::chrono::seconds(1)); // The running times grow.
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

void TaskPicker::setCurrentRun(const RunId& id, State state) {
    if (std::exchange(m_currentRun, id) != id)
        markCurrent();
    if (std::exchange(m_state, state) != state)
        update();
}

void TaskPicker::showPopup() {
    int widest = 0;
    for (int row = 0; row < count(); ++row)
        widest = qMax(widest, fontMetrics().horizontalAdvance(itemText(row)));
    view()->setMinimumWidth(qMin(widest + 48, window()->width() - mapTo(window(), QPoint()).x() - 16));
    QComboBox::showPopup();
}

QString TaskPicker::summaryOf(const Task& task) {
    const QDateTime started = QDateTime::fromMSecsSinceEpoch(task.startedMs);
    QStringList parts{task.isDemo ? tr("Demo") : QString(),
                      task.hostName,
                      task.isOwn ? QString() : task.owner.name,
                      runNameOf(task),
                      task.isKernel                               ? tr("Notebook")
                      : task.isPythonJob && task.runDir.isEmpty() ? scriptNameOf(task.command)
                                                                  : QString(),
                      task.taskType.toUpper(),
                      baseName(QDir::cleanPath(task.model)),
                      task.devicesText()};
    if (task.job && task.isWholeJob())
        parts << task.job->title() << task.job->name << task.job->facts();
    else
        parts << tr("pid %1").arg(task.id.pid) << tr("started %1").arg(formatClock(started))
              << formatDuration(double(started.secsTo(QDateTime::currentDateTime())));
    parts.removeAll(QString());
    return withoutControls(parts.join(u" · "_s));
}

void TaskPicker::retranslate() {
    for (int row = 0; row < m_tasks.size(); ++row) {
        const Task& task = m_tasks[row];
        const QString command = task.job && task.command.isEmpty()
                                    ? (task.job->command.isEmpty() ? task.job->workingFolder : task.job->command)
                                    : shellJoin(task.command);
        setItemText(row, m_engine->hosts().value(task.hostName).outage
                             ? QString(stateText(State::Unreachable) + u" · "_s + summaryOf(task))
                             : summaryOf(task));
        setItemData(row, withoutControls(command), kCommandRole);
        setItemData(row, row == m_taskCount ? tr("Other Python jobs, which show no training") : QString(),
                    kHeadingRole);
        setItemData(row, plainToolTip(command), Qt::ToolTipRole);
    }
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
    QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    QString text = currentText();
    if (currentIndex() >= 0) {
        painter.setRenderHint(QPainter::Antialiasing);
        paintDot(painter, QPointF(field.left() + 6, height() / 2.0), theme.ofState(m_state), 4);
        field.setLeft(field.left() + 18);
    } else if (m_taskCount > 0) {
        text = tr("Choose one of %n running task(s)", nullptr, m_taskCount);
    } else if (count() > 0) {
        text = tr("No task, but %n other Python job(s)", nullptr, count());
    } else {
        const auto hidden = int(m_engine->tasks().size());
        text = hidden > 0 ? tr("None of yours; other users have %n", nullptr, hidden) : tr("No task is running");
    }
    painter.setPen(currentIndex() >= 0 ? theme.text : theme.mutedText);
    painter.drawText(field, Qt::AlignVCenter, fontMetrics().elidedText(text, Qt::ElideRight, field.width()));
}

/// A stray turn of the wheel must not change which job Stop applies to.
void TaskPicker::wheelEvent(QWheelEvent* event) { event->ignore(); }

} // namespace tw
