#pragma once

#include "analysis/formulas/own_plots.h"

#include <QObject>

namespace tw {

/// Gives one view the plots of the user's charts. A few new points are computed at once, and many on a worker.
class OwnPlotSource : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// Takes the charts that chartsShownFor() has chosen. Show the result's plots with the result's runs. While a
    /// worker is busy, the lines are as they were last computed.
    [[nodiscard]] OwnPlots plotsOf(const PlottedRuns& runs, const OwnCharts& charts);
    [[nodiscard]] bool isComputing() const { return m_isComputing; }

signals:
    /// The worker has finished, so call plotsOf() again.
    void computed();

private:
    std::shared_ptr<OwnCurves> m_curves = std::make_shared<OwnCurves>(); ///< The worker's, while there is one.
    OwnLines m_lines;
    bool m_isComputing = false;
};

} // namespace tw
