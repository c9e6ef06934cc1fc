#include "jobs/run_delegate.h"

#include "analysis/verdicts.h"
#include "jobs/run_wording.h"
#include "theme/controls.h"
#include "theme/verdict_mark.h"

namespace tw {
namespace {

constexpr int kSpaceAboveProject = 10;
constexpr int kSweepIndent = 14;

} // namespace

RunDelegate::RunDelegate(const RunListModel* model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

QSize RunDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    const RunListRow& row = m_model->rows()[index.row()];
    return {0, m_fonts.lineHeight + 11 +
                   (row.kind == RunListRow::Project ? kSpaceAboveProject
                    : row.hasSecondLine             ? m_fonts.lineHeight - 2
                                                    : 0)};
}

QRect RunDelegate::foldBox(const RunListRow& row, const QRect& rect) {
    if (row.kind == RunListRow::Run)
        return {};
    return row.kind == RunListRow::Project ? rect : rect.adjusted(rect.width() - 2 * kMarkSide - 4, 0, 0, 0);
}

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const RunListRow& row = m_model->rows()[index.row()];
    const bool isProject = row.kind == RunListRow::Project;
    const QRect box = option.rect.adjusted(8, isProject ? kSpaceAboveProject : 0, 0, 0);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    paintRowBackground(*painter, box, option.state, theme.grid);
    if (const int colour = row.kind == RunListRow::Run ? m_model->colours().value(row.ids.first(), -1) : -1;
        colour >= 0) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.ofMember(colour));
        painter->drawRoundedRect(QRectF(box.left() + 2, box.top() + 6, 3, box.height() - 12), 1.5, 1.5);
    }
    QRect line(box.left() + 8, box.top() + 5, box.width() - 16, m_fonts.lineHeight + 1);
    line.adjust(row.isInSweep ? kSweepIndent : 0, 0, 0, 0);
    paintMark(*painter, row, markBoxAt(line));
    line.adjust(kMarkSide + 8, 0, 0, 0);
    if (row.hasSecondLine) {
        QRect second = line.translated(0, m_fonts.lineHeight - 2);
        if (row.kind == RunListRow::Sweep) {
            second.adjust(0, 0, -kMarkSide + 3, 0);
            themedIcon(row.isOpen ? u"down"_s : u"right"_s)
                .paint(painter, markBoxAt(second.translated(second.width(), 0)));
        }
        paintLine(*painter, second, m_model->secondLineOf(row), m_fonts.caption, theme.mutedText);
    }
    QRect aside = line.adjusted(line.width() / 4, 0, 0, 0);
    paintLine(*painter, aside, m_model->asideOf(row), m_fonts.caption, theme.mutedText, Qt::AlignRight);
    line.setRight(aside.right());
    line.adjust(0, 0, -8, 0);
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    paintLine(*painter, line, index.data().toString(),
              isProject    ? m_fonts.strongCaption
              : isSelected ? m_fonts.strong
                           : m_fonts.normal,
              isProject ? theme.mutedText : theme.text, Qt::AlignLeft, Qt::ElideMiddle);
    painter->restore();
}

void RunDelegate::paintMark(QPainter& painter, const RunListRow& row, const QRect& box) const {
    if (row.kind == RunListRow::Project) {
        themedIcon(row.isOpen ? u"down"_s : u"right"_s).paint(&painter, box);
        return;
    }
    // A sweep has an icon of its own, unless one of its live runs is in trouble.
    const bool isSweep = row.kind == RunListRow::Sweep;
    std::optional<Verdict::Kind> gravest;
    std::optional<double> progress;
    for (const SummaryPtr& run : m_model->runsOf(row)) {
        if (isSweep && isOver(run->state()))
            continue;
        if (const Verdict verdict = verdictOf(*run); !isSweep || verdict.needsAttention) {
            gravest = std::min(verdict.kind, gravest.value_or(verdict.kind));
            progress = run->progress();
        }
    }
    if (gravest)
        paintVerdictMark(painter, box, *gravest, progress);
    else if (isSweep)
        themedIcon(u"layers"_s).paint(&painter, box);
}

} // namespace tw
