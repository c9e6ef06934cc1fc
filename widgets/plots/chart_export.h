#pragma once

#include "plots/plot_lines.h"

#include <QCoreApplication>
#include <QImage>

namespace tw {

/// Charts laid out as one picture for export, with titles and legends, at their current zoom and scales.
class ChartExport {
    Q_DECLARE_TR_FUNCTIONS(tw::ChartExport)

public:
    static constexpr qsizetype kMostCharts = 60;

    /// Takes the first kMostCharts plots.
    ChartExport(const QList<Plot>& plots, const PlottedRuns& runs, const PlotViewState& viewState);

    /// Drawn at twice the size on screen.
    [[nodiscard]] QImage image() const;
    [[nodiscard]] QByteArray svg() const;

private:
    struct Key {
        QString label;
        QColor colour;
        QRect box;
    };
    struct Chart {
        QString title;
        QRect box;
        ChartPicture picture;
    };

    /// Lays out legend entries in rows from `corner`, and returns the bottom edge.
    int addKeys(const QList<Key>& keys, QPoint corner, int width);
    void paint(QPainter& painter) const;

    QString m_title;
    QString m_caption;
    QList<Key> m_keys;
    QList<Chart> m_charts;
    QSize m_size;
};

} // namespace tw
