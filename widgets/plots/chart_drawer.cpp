#include "plots/chart_drawer.h"

#include "base/executor.h"
#include "plots/line_layer.h"

#include <QThread>

#include <utility>

namespace tw {
namespace {

/// Drawing never blocks, so more threads than this would only take the GUI thread's core from it.
Executor& drawingExecutor() {
    static Executor shared(qMax(1, QThread::idealThreadCount() - 1));
    return shared;
}

} // namespace

bool ChartDrawer::isHeavy(const QList<ChartLine>& lines) {
    constexpr qsizetype kAlwaysLightLines = 4;
    constexpr qint64 kMostLightPoints = 20'000;
    qint64 points = 0;
    for (const ChartLine& line : lines)
        points += line.curve.line.size();
    return lines.size() > kMostDistinctLines || (lines.size() > kAlwaysLightLines && points > kMostLightPoints);
}

ChartDrawing ChartDrawer::draw(ChartRequest request, Shared& shared) {
    smoothLines(request.lines, shared.smoothers, shared.isCancelled);
    if (shared.isCancelled)
        return {};
    ChartDrawing drawing{request, pictureOf(request.lines, request.view, request.geometry)};
    if (isHeavy(request.lines))
        drawing.layer = takeLineLayer(drawing.picture, request.geometry);
    return drawing;
}

void ChartDrawer::request(ChartRequest request) {
    // Queued, because one event often changes several things, such as the lines and then the size.
    if (isIdle())
        QMetaObject::invokeMethod(this, &ChartDrawer::startWaiting, Qt::QueuedConnection);
    m_waiting = std::move(request);
}

ChartDrawing ChartDrawer::drawNow(const ChartRequest& request) {
    cancel();
    return draw(request, *m_shared);
}

void ChartDrawer::cancel() {
    m_waiting.reset();
    if (std::exchange(m_isDrawing, false))
        std::exchange(m_shared, std::make_shared<Shared>())->isCancelled = true;
}

void ChartDrawer::startWaiting() {
    if (m_isDrawing || !m_waiting)
        return;
    m_isDrawing = true;
    // The first smoothing takes as long as many drawings, and the chart is empty meanwhile, so it may use every core.
    const bool smoothsAll = m_shared->smoothers.empty() &&
                            std::ranges::any_of(std::as_const(m_waiting->lines),
                                                [](const ChartLine& line) { return line.smoothing.has_value(); });
    (smoothsAll ? executor() : drawingExecutor())
        .submit(
            this, [request = std::move(*m_waiting), shared = m_shared] { return draw(request, *shared); },
            [this, shared = m_shared](const ChartDrawing& drawing) {
                if (shared->isCancelled)
                    return;
                m_isDrawing = false;
                emit drawn(drawing);
                startWaiting();
            });
    m_waiting.reset();
}

} // namespace tw
