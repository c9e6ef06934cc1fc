#include "run/completion_model.h"

#include "base/encoding.h"
#include "base/format.h"
#include "base/literals.h"
#include "base/secrets.h"

#include <QRegularExpression>

#include <cmath>

namespace tw {
namespace {

constexpr qsizetype kLongestCompletionCell = 300;

/// Prompts mostly begin alike, with the system's text, so their ends tell them apart.
QString completionCell(const QString& text, bool showsEnd) {
    static const QRegularExpression chatMarkup(uR"(<\|\w+\|>(\s*assistant\b)?)"_s);
    // A value may have been recognised as a secret after it was read.
    const QString masked = maskSecrets(text).replace(chatMarkup, u" "_s);
    return withoutControls(
        (showsEnd ? masked.right(kLongestCompletionCell) : masked.left(kLongestCompletionCell)).simplified());
}

} // namespace

void CompletionModel::setCompletions(const Completions& completions) {
    // The run drops its oldest completions and adds new ones at the end. Any other change starts the table afresh.
    const qint64 keptCount =
        m_rows.isEmpty() || completions.isEmpty() ? 0 : m_rows.last().serial + 1 - completions.first().serial;
    const bool goesOn = keptCount > 0 && keptCount <= qMin(m_rows.size(), completions.size()) &&
                        completions[keptCount - 1] == m_rows.last();
    QStringList names = goesOn ? m_figureNames : QStringList();
    for (qsizetype index = goesOn ? keptCount : 0; index < completions.size(); ++index) {
        const QMap<QString, double>& figures = completions[index].figures;
        std::copy_if(figures.keyBegin(), figures.keyEnd(), std::back_inserter(names),
                     [&](const QString& name) { return !names.contains(name); });
    }
    if (!goesOn || names != m_figureNames) {
        beginResetModel();
        m_rows = completions;
        m_figureNames = names;
        endResetModel();
        return;
    }
    if (const qsizetype droppedCount = m_rows.size() - keptCount; droppedCount > 0) {
        beginRemoveRows({}, 0, int(droppedCount) - 1);
        m_rows.remove(0, droppedCount);
        endRemoveRows();
    }
    if (completions.size() > keptCount) {
        beginInsertRows({}, int(keptCount), int(completions.size()) - 1);
        m_rows = completions;
        endInsertRows();
    }
}

std::optional<double> CompletionModel::figureAt(const QModelIndex& index) const {
    const double value = at(index.row()).figures.value(m_figureNames.value(index.column() - FirstFigure), qQNaN());
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

int CompletionModel::rowCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : int(m_rows.size()); }

int CompletionModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FirstFigure + int(m_figureNames.size());
}

QVariant CompletionModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole)
        return {};
    const Completion& completion = at(index.row());
    if (index.column() == Step)
        return formatCount(completion.step);
    if (index.column() < FirstFigure)
        return index.column() == Prompt ? completionCell(completion.prompt, true)
                                        : completionCell(completion.text, false);
    const std::optional<double> figure = figureAt(index);
    return figure ? formatValue(*figure) : QString(u'—');
}

QVariant CompletionModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole)
        return int((section == Prompt || section == Text ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal)
        return {};
    return withoutControls((QStringList{tr("Step"), tr("Prompt"), tr("Completion")} + m_figureNames).value(section));
}

CompletionFilter::CompletionFilter(CompletionModel* completions, QObject* parent)
    : QSortFilterProxyModel(parent), m_completions(completions) {
    QSortFilterProxyModel::setSourceModel(completions);
}

void CompletionFilter::setSearchedText(const QString& text) {
    m_searched = text;
    invalidate();
}

bool CompletionFilter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    const Completion& completion = m_completions->at(row);
    return completion.text.contains(m_searched, Qt::CaseInsensitive) ||
           completion.prompt.contains(m_searched, Qt::CaseInsensitive);
}

bool CompletionFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    const Completion& first = m_completions->at(left.row());
    const Completion& second = m_completions->at(right.row());
    switch (left.column()) {
    case CompletionModel::Step:
        return first.step < second.step;
    case CompletionModel::Prompt:
        return first.prompt < second.prompt;
    case CompletionModel::Text:
        return first.text < second.text;
    default:
        return m_completions->figureAt(left) < m_completions->figureAt(right);
    }
}

} // namespace tw
