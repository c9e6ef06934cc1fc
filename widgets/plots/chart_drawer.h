#pragma once

#include "plots/chart_picture.h"

#include <QImage>
#include <QObject>

#include <atomic>
#include <memory>

namespace tw {

struct ChartRequest {
    QList<ChartLine> lines;
    ViewSnapshot view;
    ChartGeometry geometry;
};

struct ChartDrawing {
    ChartRequest request; ///< With its lines smoothed.
    ChartPicture picture; ///< Without all that `layer` shows.
    QImage layer = {};    ///< Null for a chart with few lines.
};

/// Smooths and draws the lines of one chart on a worker. One drawing is under way at a time, and only the newest
/// request waits behind it.
class ChartDrawer : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~ChartDrawer() override { cancel(); }
    Q_DISABLE_COPY_MOVE(ChartDrawer)

    /// True if drawing the lines would hold up the window. Only such lines are drawn into a layer.
    [[nodiscard]] static bool isHeavy(const QList<ChartLine>& lines);

    void request(ChartRequest request);
    /// Cancels the requests so far, and draws on the caller's thread.
    [[nodiscard]] ChartDrawing drawNow(const ChartRequest& request);
    /// No request so far will be answered.
    void cancel();
    [[nodiscard]] bool isIdle() const { return !m_isDrawing && !m_waiting; }

signals:
    void drawn(const tw::ChartDrawing& drawing);

private:
    /// What a worker uses. While a drawing is under way, the GUI thread touches only the flag.
    struct Shared {
        Smoothers smoothers;
        std::atomic<bool> isCancelled = false;
    };

    [[nodiscard]] static ChartDrawing draw(ChartRequest request, Shared& shared);
    void startWaiting();

    std::shared_ptr<Shared> m_shared = std::make_shared<Shared>();
    std::optional<ChartRequest> m_waiting;
    bool m_isDrawing = false;
};

} // namespace tw
