#pragma once

#include "plots/plot_card.h"
#include "theme/controls.h"

#include <QAbstractScrollArea>

namespace tw {

/// Plots in as many columns as fit, with one cursor. Only those in view have a widget, so there may be thousands.
class PlotGrid : public Translated<QAbstractScrollArea> {
    Q_OBJECT
public:
    enum class Steps : quint8 { Shared, OwnToEach };

    explicit PlotGrid(Steps steps, QWidget* parent = nullptr);

    void setPlots(const QList<Plot>& plots, const SnapshotPtr& run);
    void setSmoothing(double weight);
    /// Shown when there are no plots.
    void setEmptyText(const QString& text);

    [[nodiscard]] const QList<Plot>& plots() const { return m_plots; }
    /// In order.
    [[nodiscard]] QList<PlotCard*> visibleCards() const { return m_cards.values(); }

protected:
    void retranslate() override { arrange(true); }
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void arrange(bool isDataNew);
    PlotCard* makeCard();

    Steps m_steps;
    QList<Plot> m_plots;
    SnapshotPtr m_run;
    double m_smoothing = 0;
    QHash<QString, bool> m_smoothingByTitle; ///< Where the user overruled the layout.
    QString m_emptyText;
    QMap<qsizetype, PlotCard*> m_cards;
};

} // namespace tw
