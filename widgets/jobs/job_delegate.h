#pragma once

#include "jobs/jobs_model.h"
#include "jobs/row_painting.h"

#include <QStyledItemDelegate>

namespace tw {

/// Paints the rows of the All jobs page. A row's height follows from its group alone, so it is the same while held.
class JobDelegate final : public QStyledItemDelegate {
    Q_OBJECT
public:
    JobDelegate(const JobsModel* model, const Engine* engine, QObject* parent);

    /// Where a job's button or a heading's link lies in the row's rectangle. Empty if the row has neither.
    [[nodiscard]] QRect buttonBox(const JobRow& row, const QRect& rect) const;
    /// The button of the row with this key is painted as under the pointer.
    void setHoveredButton(const QString& key) { m_hoveredKey = key; }
    /// The button of this run says that it has done its work. An empty id ends that.
    void setCopied(const RunId& id) { m_copied = id; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    /// The first line of each column. The sketch's is empty in a narrow window.
    struct Columns {
        QRect name;
        QRect verdict;
        QRect sketch;
        QRect value;
        QRect progress;
        QRect finish;
        QRect place;
    };

    [[nodiscard]] Columns columnsOf(const JobRow& row, const QRect& rect) const;
    [[nodiscard]] QRect below(const QRect& line) const { return line.translated(0, m_fonts.lineHeight); }
    void paintHeading(QPainter& painter, const JobRow& row, const QRect& rect) const;
    void paintJob(QPainter& painter, const JobRow& row, const RunSummary& run, const QRect& rect) const;
    void paintVerdict(QPainter& painter, const JobRow& row, const Verdict& verdict, QRect line) const;
    void paintLoss(QPainter& painter, const RunSummary& run, const Verdict& verdict, const Columns& columns,
                   bool isTall) const;
    void paintProgress(QPainter& painter, const RunSummary& run, const Columns& columns) const;
    void paintButton(QPainter& painter, const JobRow& row, const QRect& box) const;
    /// When a queued job will start, or when one that is over ended.
    [[nodiscard]] static QString timingOf(const RunSummary& run);

    const JobsModel* m_model;
    const Engine* m_engine;
    RowFonts m_fonts;
    QString m_hoveredKey;
    RunId m_copied;
};

} // namespace tw
