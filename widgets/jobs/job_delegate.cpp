#include "jobs/job_delegate.h"

#include "analysis/verdicts.h"
#include "base/format.h"
#include "jobs/run_wording.h"
#include "theme/verdict_mark.h"

#include <cmath>

namespace tw {
namespace {

/// Between a row's edge, where its background under the pointer ends, and its text.
constexpr int kJobRowInset = 8;
constexpr int kJobColumnGap = 12;

bool hasTwoLines(const JobRow& row) { return row.group != JobRow::Queued && row.group != JobRow::Ended; }

} // namespace

JobDelegate::JobDelegate(const JobsModel* model, const Engine* engine, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model), m_engine(engine) {}

QSize JobDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    const JobRow& row = m_model->rows()[index.row()];
    if (row.isHeading())
        return {0, m_fonts.lineHeight + (index.row() == 0 ? 16 : 32)};
    return {0, hasTwoLines(row) ? 2 * m_fonts.lineHeight + 18 : m_fonts.lineHeight + 15};
}

JobDelegate::Columns JobDelegate::columnsOf(const JobRow& row, const QRect& rect) const {
    const int digit = m_fonts.digitWidth;
    const int top = row.isHeading() ? rect.bottom() - m_fonts.lineHeight - 6 : rect.top() + (hasTwoLines(row) ? 9 : 7);
    QRect rest(rect.left() + kJobRowInset, top, rect.width() - 2 * kJobRowInset, m_fonts.lineHeight);
    const bool isWide = rest.width() > 135 * digit;
    const auto takeRight = [&rest, digit](int digits, int gap) {
        const QRect column(rest.right() + 1 - digits * digit, rest.top(), digits * digit, rest.height());
        rest.setRight(column.left() - gap - 1);
        return column;
    };
    Columns columns;
    columns.place = takeRight(isWide ? 16 : 9, kJobColumnGap / 2);
    columns.finish = takeRight(isWide ? 15 : 12, isWide ? 2 * kJobColumnGap : kJobColumnGap);
    columns.progress = takeRight(isWide ? 14 : 8, 2 * kJobColumnGap);
    columns.value = takeRight(6, 4);
    columns.sketch = takeRight(isWide ? 14 : rect.width() > 92 * digit ? 8 : 0, kJobColumnGap);
    columns.name = QRect(rest.topLeft(), QSize(qMin(rest.width() * 38 / 100, 44 * digit), rest.height()));
    columns.verdict = rest.adjusted(columns.name.width() + kJobColumnGap, 0, 0, 0);
    return columns;
}

QRect JobDelegate::buttonBox(const JobRow& row, const QRect& rect) const {
    const Columns columns = columnsOf(row, rect);
    if (row.offersMarkAsSeen) {
        const int width = QFontMetrics(m_fonts.normal).horizontalAdvance(tr("Mark as seen")) + 4;
        return {columns.place.right() + 1 - width, columns.place.top() - 4, width, columns.place.height() + 8};
    }
    if (m_model->actionOf(row) == Verdict::NoAction)
        return {};
    const int height = m_fonts.lineHeight + 10;
    const int left = columns.progress.left() - kJobColumnGap / 2;
    return {left, rect.top() + (rect.height() - height) / 2,
            qMin(columns.finish.right() - left, 26 * m_fonts.digitWidth), height};
}

void JobDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const JobRow& row = m_model->rows()[index.row()];
    painter->save();
    painter->fillRect(option.rect.adjusted(kJobRowInset, option.rect.height() - 1, -kJobRowInset, 0),
                      row.isHeading() ? theme.hairline : theme.grid);
    painter->setRenderHint(QPainter::Antialiasing);
    if (row.isHeading()) {
        paintHeading(*painter, row, option.rect);
    } else if (const SummaryPtr run = m_model->runOf(row)) {
        paintRowBackground(*painter, option.rect.adjusted(0, 0, 0, -1), option.state, theme.panel);
        paintJob(*painter, row, *run, option.rect);
    } else {
        QRect line = columnsOf(row, option.rect).verdict;
        paintLine(*painter, line, index.data().toString(), m_fonts.normal, theme.mutedText);
    }
    painter->restore();
}

void JobDelegate::paintHeading(QPainter& painter, const JobRow& row, const QRect& rect) const {
    const Theme& theme = Theme::current();
    Columns columns = columnsOf(row, rect);
    QRect line = columns.name | columns.finish;
    paintLine(painter, line, JobsModel::titleOf(row.group), m_fonts.strong, theme.text);
    line.adjust(8, 0, 0, 0);
    if (row.group != JobRow::Arrived)
        paintLine(painter, line, row.group == JobRow::Ended ? shortMoment(m_model->lookedMs()) : formatCount(row.count),
                  m_fonts.normal, theme.mutedText);
    if (row.offersMarkAsSeen) {
        QFont font = m_fonts.normal;
        font.setUnderline(row.key == m_hoveredKey);
        QRect link = buttonBox(row, rect);
        paintLine(painter, link, tr("Mark as seen"), font, theme.accent, Qt::AlignRight);
    }
    if (row.group != JobRow::Running)
        return;
    QRect loss = columns.sketch | columns.value;
    paintLine(painter, columns.verdict, tr("Verdict"), m_fonts.caption, theme.mutedText);
    paintLine(painter, loss, tr("Loss"), m_fonts.caption, theme.mutedText,
              columns.sketch.isEmpty() ? Qt::AlignRight : Qt::AlignLeft);
    paintLine(painter, columns.progress, tr("Progress"), m_fonts.caption, theme.mutedText);
    paintLine(painter, columns.finish, tr("Finishes"), m_fonts.caption, theme.mutedText);
    paintLine(painter, columns.place, tr("Where"), m_fonts.caption, theme.mutedText, Qt::AlignRight);
}

void JobDelegate::paintJob(QPainter& painter, const JobRow& row, const RunSummary& run, const QRect& rect) const {
    const Theme& theme = Theme::current();
    const Verdict verdict = verdictOf(run);
    Columns columns = columnsOf(row, rect);
    paintVerdictMark(painter, markBoxAt(columns.name), verdict.kind, run.progress());
    columns.name.adjust(kMarkSide + 8, 0, 0, 0);
    if (hasTwoLines(row)) {
        QRect about = below(columns.name);
        QRect resources = below(columns.place);
        const QString owner = run.task && !run.task->isOwn ? run.task->owner.name : QString();
        paintLine(painter, about, joinedByDots({owner, run.isDemo ? tr("Demo") : run.project, run.taskType.toUpper()}),
                  m_fonts.caption, theme.mutedText);
        const QString idle = devicesOf(run, *m_engine).idleText();
        paintLine(painter, resources, idle.isEmpty() ? resourcesOf(run, *m_engine) : idle, m_fonts.caption,
                  idle.isEmpty() ? theme.mutedText : theme.warning, Qt::AlignRight);
    }
    paintLine(painter, columns.name, run.shownName(), m_fonts.normal, theme.text, Qt::AlignLeft, Qt::ElideMiddle);
    paintLine(painter, columns.place, hostLabelOf(run), m_fonts.normal, hasTwoLines(row) ? theme.text : theme.mutedText,
              Qt::AlignRight, Qt::ElideMiddle);
    const bool isQueued = run.state() == State::Queued;
    QRect verdictLine = isQueued ? columns.verdict | columns.value : columns.verdict;
    if (isQueued && run.job && run.job->gpus > 0) {
        QRect asked = columns.value.adjusted(-3 * m_fonts.digitWidth, 0, 0, 0);
        verdictLine.setRight(asked.left() - kJobColumnGap);
        paintLine(painter, asked, resourcesOf(run, *m_engine), m_fonts.normal, theme.mutedText, Qt::AlignRight);
    }
    paintVerdict(painter, row, verdict, verdictLine);
    if (!isQueued)
        paintLoss(painter, run, verdict, columns, hasTwoLines(row));
    if (const QRect button = buttonBox(row, rect); !button.isEmpty()) {
        paintButton(painter, row, button);
    } else if (isLive(run.state()) && hasTwoLines(row)) {
        paintProgress(painter, run, columns);
    } else {
        QRect line = columns.progress | columns.finish;
        paintLine(painter, line, timingOf(run), m_fonts.normal, theme.mutedText);
    }
}

void JobDelegate::paintVerdict(QPainter& painter, const JobRow& row, const Verdict& verdict, QRect line) const {
    const Theme& theme = Theme::current();
    const bool isTrouble = verdict.kind <= Verdict::AtRisk;
    const bool isReasonBelow = hasTwoLines(row) && !isTrouble;
    if (hasTwoLines(row)) {
        QRect second = below(line);
        paintLine(painter, second, isReasonBelow ? verdict.reason : verdict.detail, m_fonts.caption, theme.mutedText);
    }
    const bool isWordInHeading = row.group == JobRow::Queued && verdict.kind == Verdict::Queued;
    if (isWordInHeading && !verdict.reason.isEmpty()) {
        paintLine(painter, line, verdict.reason, m_fonts.normal, theme.mutedText);
        return;
    }
    paintLine(painter, line, verdict.word(), isTrouble ? m_fonts.strong : m_fonts.normal,
              isTrouble ? colourOfVerdict(verdict.kind) : theme.text);
    if (!isReasonBelow && !verdict.reason.isEmpty())
        paintLine(painter, line, u" · "_s + verdict.reason, m_fonts.normal, isTrouble ? theme.text : theme.mutedText);
}

void JobDelegate::paintLoss(QPainter& painter, const RunSummary& run, const Verdict& verdict, const Columns& columns,
                            bool isTall) const {
    const Theme& theme = Theme::current();
    const std::optional<double> value = run.reward ? run.reward : run.loss;
    if (!value) {
        QRect line = columns.sketch.isEmpty() ? columns.value : columns.sketch;
        paintLine(painter, line, u"–"_s, m_fonts.normal, theme.mutedText);
        return;
    }
    const bool isBroken = !std::isfinite(*value);
    const int toMiddle = isTall ? m_fonts.lineHeight / 2 : 0;
    const int inset = isTall ? -1 : 2;
    if (!columns.sketch.isEmpty())
        paintSketch(painter, columns.sketch.translated(0, toMiddle).adjusted(0, inset, 0, -inset), run.lossSketch,
                    verdict.kind == Verdict::Healthy ? theme.accent : theme.mutedText, isBroken);
    QRect line = columns.value.translated(0, run.reward ? 0 : toMiddle);
    QRect unit = below(columns.value);
    paintLine(painter, line, formatSteady(*value), m_fonts.normal,
              isBroken     ? theme.danger
              : run.outage ? theme.mutedText
                           : theme.text,
              Qt::AlignRight, Qt::ElideNone);
    if (run.reward && isTall)
        paintLine(painter, unit, tr("reward"), m_fonts.caption, theme.mutedText, Qt::AlignRight);
}

void JobDelegate::paintProgress(QPainter& painter, const RunSummary& run, const Columns& columns) const {
    const Theme& theme = Theme::current();
    QRect first = columns.progress;
    QRect second = below(first);
    if (const std::optional<double> progress = run.progress()) {
        paintLine(painter, first, u"%1%"_s.arg(int(100 * *progress)), m_fonts.normal, theme.text);
        QRectF track(second.left(), second.center().y() - 1, second.width(), 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.grid);
        painter.drawRoundedRect(track, 2, 2);
        track.setWidth(track.width() * *progress);
        painter.setBrush(theme.accent);
        painter.drawRoundedRect(track, 2, 2);
    } else if (run.step) {
        paintLine(painter, first, formatCount(*run.step), m_fonts.normal, theme.text);
        paintLine(painter, second, tr("steps"), m_fonts.caption, theme.mutedText);
    } else {
        paintLine(painter, first, u"–"_s, m_fonts.normal, theme.mutedText);
    }
    first = columns.finish;
    second = below(first);
    const std::optional<double> left = run.secondsLeft();
    paintLine(painter, first, left ? shortMoment(momentAfter(*left)) : u"–"_s, m_fonts.normal,
              left ? theme.text : theme.mutedText);
    if (left)
        paintLine(painter, second, tr("in %1").arg(formatDuration(*left)), m_fonts.caption, theme.mutedText);
}

void JobDelegate::paintButton(QPainter& painter, const JobRow& row, const QRect& box) const {
    const Theme& theme = Theme::current();
    const bool hasCopied = row.id == m_copied;
    painter.setPen(row.key == m_hoveredKey ? theme.mutedText : theme.hairline);
    painter.setBrush(theme.page);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    QRect line = box.adjusted(4, 0, -4, 0);
    paintLine(painter, line, hasCopied ? tr("Copied") : m_model->actionTextOf(row), m_fonts.normal,
              hasCopied                                 ? theme.good
              : m_model->actionOf(row) == Verdict::Stop ? theme.danger
                                                        : theme.text,
              Qt::AlignHCenter);
}

QString JobDelegate::timingOf(const RunSummary& run) {
    if (run.state() == State::Queued)
        return run.job && run.job->startMs ? tr("Starts about %1").arg(shortMoment(*run.job->startMs))
                                           : tr("No estimate yet");
    if (!isOver(run.state()))
        return {};
    const QString ended = shortMoment(run.endedMs());
    const qint64 lastedMs = run.startedMs > 0 ? qMax(run.updatedMs.value_or(0), run.endSeenMs) - run.startedMs : 0;
    if (run.state() == State::Finished && lastedMs > 0)
        return tr("%1, after %2").arg(ended, formatDuration(double(lastedMs) / 1000));
    return run.step && !ended.isEmpty() ? tr("%1, at step %2").arg(ended, formatCount(*run.step)) : ended;
}

} // namespace tw
