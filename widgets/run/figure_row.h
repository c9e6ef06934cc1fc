#pragma once

#include "run/key_figures.h"

#include <QWidget>

#include <array>

namespace tw {

class FigureCell;

/// Shows as many of a run's key figures as fit, spread over its width.
class FigureRow final : public QWidget {
    Q_OBJECT
public:
    FigureRow();

    /// `areStale` greys them.
    void setFigures(const QList<KeyFigure>& figures, bool areStale);
    /// Shows only the essential figures.
    void setCompact(bool isCompact);
    /// A figure's place only ever widens, so that the others do not move when it changes. This lets them shrink again.
    void forgetWidths() { m_widths = {}; }
    /// From left to right: `Step 40 of 1,200`.
    [[nodiscard]] QStringList texts() const;

signals:
    void checkpointClicked();

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { place(); }

private:
    void place();

    QList<KeyFigure::Name> m_byImportance;
    bool m_isCompact = false;
    std::array<FigureCell*, KeyFigure::kNameCount> m_cells{};
    std::array<int, KeyFigure::kNameCount> m_widths{};
};

} // namespace tw
