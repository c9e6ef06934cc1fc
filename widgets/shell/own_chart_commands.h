#pragma once

#include "analysis/formulas/own_chart.h"
#include "shell/window_parts.h"

class QDialog;

namespace tw {

/// Adds, edits and removes the user's charts, when a menu or a chart asks for it through the PlotViewState.
class OwnChartCommands : public QObject {
    Q_OBJECT
public:
    explicit OwnChartCommands(const WindowParts& parts);

private:
    /// An empty chart if no chart has the id.
    [[nodiscard]] OwnChart chartWithId(const QString& id) const;
    void edit(const QString& id);
    void store(OwnChart chart);
    /// `editor` is closed along with the chart. It may be null.
    void askToRemove(const QString& id, QDialog* editor);

    RunPage* m_page;
    PlotViewState* m_viewState;
};

} // namespace tw
