#pragma once

#include "analysis/formulas/own_chart.h"
#include "analysis/plots/layouts.h"
#include "analysis/plots/smoothing.h"
#include "analysis/plots/x_mapping.h"
#include "model/range.h"

#include <QMap>
#include <QObject>
#include <QSet>

#include <cmath>

namespace tw {

class PlottedRuns;
struct RunDetail;

/// A checkpoint or a finding, at its step.
struct StepMarker {
    enum Kind : quint8 { Saved, Best, Note, Warning, Error };

    qint64 step = 0;
    Kind kind = Saved;
    QString text;
};

/// How the user wants plots drawn. It is kept from one start to the next.
struct PlotStyle {
    /// The weight of TensorBoard's moving average, or 0 for no smoothing. If unset, the trend is used.
    std::optional<double> smoothing;
    XMode xMode = XMode::Step;
    bool isLogY = false;
    bool clipsOutliers = false;
    QMap<QString, QStringList> pins;   ///< For each task type, the tags that are pinned to its key charts.
    int trendLevel = kUsualTrendLevel; ///< From 1 to kWidestTrendLevel. Two levels more double the trend's width.
    OwnCharts charts;                  ///< The user's own, for all projects and task types.

    static constexpr int kUsualTrendLevel = 5;
    static constexpr int kWidestTrendLevel = 9;
    static constexpr double kUsualWeight = 0.6; ///< TensorBoard's own default.

    [[nodiscard]] SmoothingMethod smoothingMethod() const {
        return !smoothing       ? SmoothingMethod::Trend
               : *smoothing > 0 ? SmoothingMethod::MovingAverage
                                : SmoothingMethod::Off;
    }
    [[nodiscard]] double trendWidth() const { return std::exp2((trendLevel - kUsualTrendLevel) / 2.0); }
    /// The weight counts for the moving average only.
    void setSmoothing(SmoothingMethod method, double weight) {
        smoothing = method == SmoothingMethod::Trend ? std::nullopt
                                                     : std::optional(method == SmoothingMethod::Off ? 0 : weight);
    }
    bool operator==(const PlotStyle&) const = default;
};

/// What all charts share: their style, the zoom and the cursor. New points change none of it.
class PlotViewState : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// Call it before the charts get the runs' points.
    void setRuns(const PlottedRuns& plotted);
    /// Changes whenever setRuns() leaves out a run that it was given before.
    [[nodiscard]] int runsVersion() const { return m_runsVersion; }
    [[nodiscard]] const XMapping& xMapping() const { return m_xMapping; }
    /// About how many steps on each side the leading curve's trend takes in. 0 if there is no curve.
    [[nodiscard]] qint64 trendReach() const;
    /// `X: step`
    [[nodiscard]] static QString axisTitle(XMode mode);
    /// In the order of SmoothingMethod.
    [[nodiscard]] static QStringList smoothingTitles();
    /// Whether the run has the epochs, samples, tokens or times that the mode needs.
    [[nodiscard]] bool allows(XMode mode) const { return m_allowed.contains(mode); }

    [[nodiscard]] const QList<StepMarker>& landmarks() const { return m_landmarks; }
    /// The tag that decides which checkpoint is marked as the best, from the next setRuns() on. Empty for the trainer's
    /// own choice.
    void setRankingTag(const QString& tag) { m_rankingTag = tag; }

    [[nodiscard]] const PlotStyle& style() const { return m_style; }
    void setStyle(const PlotStyle& style);
    template <typename Value>
    void set(Value PlotStyle::*field, const std::type_identity_t<Value>& value) {
        PlotStyle style = m_style;
        style.*field = value;
        setStyle(style);
    }

    [[nodiscard]] QStringList pins() const { return m_style.pins.value(m_taskType); }
    void setPinned(const QString& tag, bool isPinned);

    /// Nothing while each chart shows all of its points.
    [[nodiscard]] const std::optional<Range>& zoom() const { return m_zoom; }
    void setZoom(const std::optional<Range>& zoom);
    [[nodiscard]] std::optional<double> cursor() const { return m_cursor; }
    void setCursor(std::optional<double> x);

signals:
    void styleChanged();
    void zoomChanged();
    void cursorMoved();
    /// A chart's menu asks for its picture.
    void exportWanted(const tw::Plot& plot, bool toClipboard);
    /// Asks for the editor of the user's chart with that id, or for a new chart if the id is empty.
    void chartEditWanted(const QString& id);
    void chartRemovalWanted(const QString& id);

private:
    void addLandmarks(const RunDetail& run);
    /// Keeps the zoom on the same points if the unit changes.
    void placeAxis();

    PlotStyle m_style;
    QSet<QString> m_runKeys;
    int m_runsVersion = 0;
    QString m_taskType;
    Series m_leading;
    /// The run's mappings. In a comparison, those of the longest run, for the modes that all runs have.
    QMap<XMode, XMapping> m_allowed;
    QList<StepMarker> m_landmarks;
    QString m_rankingTag;
    XMapping m_xMapping;
    std::optional<Range> m_zoom;
    std::optional<double> m_cursor;
};

} // namespace tw
