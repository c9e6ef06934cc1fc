#pragma once

#include "theme/controls.h"

namespace tw {

class PlotViewState;

/// A dashed tile at the end of a row of charts. It opens the editor for a new chart.
class AddChartTile final : public Translated<QToolButton> {
    Q_OBJECT
public:
    explicit AddChartTile(PlotViewState* viewState, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void retranslate() override { setText(tr("Add chart")); }
    void paintEvent(QPaintEvent* event) override;
};

} // namespace tw
