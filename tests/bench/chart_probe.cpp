// Times the charts inside the window, and prints the figures as JSON: chart_probe open|gestures|changes|scroll PATH
//
// It ends with a message if the window does not show what it should.
#include "engine/polling_engine.h"
#include "hosts/local/local_host.h"
#include "plots/plot_grid.h"
#include "probing.h"
#include "shell/main_window.h"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScrollBar>
#include <QThread>
#include <QWheelEvent>

#include <functional>
#include <numeric>

namespace tw {
namespace {

constexpr int kNotches = 10;

double secondsOf(const QElapsedTimer& clock) { return double(clock.nsecsElapsed()) / 1e9; }

double meanOf(const QList<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

class ChartProbe : public ProbedWindow {
public:
    using ProbedWindow::ProbedWindow;

    /// Opens the runs of a folder as a comparison, until the exact picture of every chart is painted.
    QJsonObject open() {
        const QElapsedTimer clock = startedClock();
        m_window.opener()->open(m_path);
        m_window.comparison()->compareOpened();
        secondsUntil(clock, "the runs", [this] { return m_window.hasLoaded() && m_window.page()->isVisible(); });
        QCoreApplication::processEvents();
        secondsUntil(clock, "the charts", [this] { return m_window.hasLoaded(); });
        return {{"seconds", secondsOf(clock)}};
    }

    /// Opens the runs, and then gives all their charts as much of the page as they can get.
    QJsonObject openAllCharts() {
        QJsonObject figures = open();
        framesUntilLoaded([this] {
            m_window.page()->setSizes({m_window.height(), 1});
            m_window.page()->tabs()->showTab("metrics");
        });
        qint64 lines = 0;
        qint64 points = 0;
        for (const ChartView* chart : charts()) {
            lines += chart->lines().size();
            for (const ChartLine& line : chart->lines())
                points += line.curve.line.size();
        }
        figures["charts"] = charts().size();
        figures["lines"] = lines;
        figures["points"] = points;
        return figures;
    }

    /// Zooms, pans and points, first with the runs' lines and then with the same charts emptied.
    QJsonObject gestures() {
        QJsonObject figures = openAllCharts();
        figures["width"] = charts().first()->width();
        figures["height"] = charts().first()->height();
        timeGestures(figures, {});
        figures["exact_smoothed"] = exactZoomSeconds();
        m_window.page()->tabs()->viewState()->set(&PlotStyle::smoothing, 0.0);
        figures["exact_raw"] = exactZoomSeconds();
        for (ChartView* chart : charts())
            chart->setLines({}, chart->frame().whole);
        timeGestures(figures, "empty_");
        return figures;
    }

    /// The slowest frame while the comparison changes tabs, and while its runs are then shown one after another.
    QJsonObject changes() {
        QJsonObject figures = openAllCharts();
        QList<double> tabs;
        for (const char* name : {"overview", "metrics", "arguments", "metrics", "overview"})
            tabs += framesUntilLoaded([&] { m_window.page()->tabs()->showTab(name); });
        QList<double> runs;
        const RunIds ids = m_window.selection()->ids();
        for (int change = 0; change < 6; ++change)
            runs += framesUntilLoaded([&] { m_window.selection()->choose(ids[change % ids.size()]); });
        figures["tab"] = std::ranges::max(tabs);
        figures["run"] = std::ranges::max(runs);
        return figures;
    }

    /// The slowest frame while all charts of one run scroll by a row each frame, and then jump through the whole list.
    QJsonObject scroll() {
        constexpr int kRows = 30;
        constexpr int kJumps = 10;
        m_window.page()->tabs()->showTab("metrics");
        open();
        pause(200);
        QScrollBar* bar = grid()->verticalScrollBar();
        QList<double> frames;
        for (int row = 1; row <= kRows; ++row)
            frames += frame([&] { bar->setValue(row); });
        for (int jump = 1; jump <= kJumps; ++jump)
            frames += frame([&] { bar->setValue(bar->maximum() * jump / kJumps); });
        return {{"frame", std::ranges::max(frames)}, {"tags", grid()->pagePlots().size()}};
    }

private:
    [[nodiscard]] PlotGrid* grid() const {
        const QList<PlotGrid*> grids = m_window.findChildren<PlotGrid*>();
        const auto shown = std::ranges::find_if(grids, &QWidget::isVisible);
        if (shown == grids.end())
            qFatal("The window shows no charts.");
        return *shown;
    }

    [[nodiscard]] QList<ChartView*> charts() const {
        QList<ChartView*> shown;
        for (const PlotCard* card : grid()->visibleCards())
            shown += card->chart();
        return shown;
    }

    /// Acts, and lets a sixtieth of a second pass. Returns for how long the GUI thread was held in that time: by the
    /// action, by all painting, and by taking over what the workers have finished.
    static double frame(const std::function<void()>& act) {
        constexpr double kFrameSeconds = 1.0 / 60;
        const QElapsedTimer clock = startedClock();
        double slept = 0;
        act();
        do {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            const QElapsedTimer sleep = startedClock();
            QThread::usleep(500);
            slept += secondsOf(sleep);
        } while (secondsOf(clock) < kFrameSeconds);
        return secondsOf(clock) - slept;
    }

    QList<double> framesUntilLoaded(const std::function<void()>& act) {
        QList<double> frames{frame(act)};
        for (const QElapsedTimer clock = startedClock(); frames.size() < 3 || !m_window.hasLoaded();) {
            if (clock.hasExpired(120'000))
                qFatal("The window never finished a change.");
            frames += frame([] {});
        }
        return frames;
    }

    [[nodiscard]] ChartView* lossChart() const {
        const QList<PlotCard*> cards = grid()->visibleCards();
        const auto loss =
            std::ranges::find_if(cards, [](const PlotCard* card) { return card->plot().title == "train/loss"; });
        if (loss == cards.end())
            qFatal("The window shows no chart of the loss.");
        return (*loss)->chart();
    }

    static void moveMouse(ChartView* chart, const QPointF& pixel) {
        QMouseEvent event(QEvent::MouseMove, pixel, chart->mapToGlobal(pixel), Qt::NoButton, {}, {});
        QCoreApplication::sendEvent(chart->viewport(), &event);
    }

    /// A third of the way along the chart, where the spike is. Ctrl zooms, and Shift pans.
    static void turnWheel(ChartView* chart, double notches, Qt::KeyboardModifier key) {
        const QPointF pixel = chart->frame().pixelOfShare({1.0 / 3, 0.5});
        QWheelEvent event(pixel, chart->mapToGlobal(pixel), {}, {0, int(notches * 120)}, {}, key, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(chart->viewport(), &event);
    }

    void timeGestures(QJsonObject& figures, const QString& prefix) {
        constexpr int kFrames = 4 * kNotches;
        ChartView* chart = lossChart();
        const auto time = [&](const char* name, const std::function<void(int)>& move) {
            QList<double> frames;
            for (int number = 0; number < kFrames; ++number)
                frames += frame([&] { move(number); });
            figures[prefix + name] = meanOf(frames);
            framesUntilLoaded([] {});
        };
        framesUntilLoaded([&] { turnWheel(chart, 2, Qt::ControlModifier); });
        time("zoom", [&](int number) { turnWheel(chart, number / kNotches % 2 == 0 ? 1 : -1, Qt::ControlModifier); });
        time("pan",
             [&](int number) { turnWheel(chart, number / kNotches % 2 == 0 ? -0.25 : 0.25, Qt::ShiftModifier); });
        time("cursor", [&](int number) {
            moveMouse(chart, chart->frame().pixelOfShare({(number + 0.5) / kFrames, 0.5}));
        });
        m_window.page()->tabs()->viewState()->setZoom(std::nullopt);
    }

    /// The mean time from a notch of the wheel until the exact picture of every chart is painted.
    double exactZoomSeconds() {
        ChartView* chart = lossChart();
        framesUntilLoaded([&] { m_window.page()->tabs()->viewState()->setZoom(std::nullopt); });
        QList<double> seconds;
        for (int notch = 0; notch < kNotches; ++notch) {
            const QElapsedTimer clock = startedClock();
            turnWheel(chart, 1, Qt::ControlModifier);
            secondsUntil(clock, "the exact picture", [this] { return ChartView::areAllExact(&m_window); });
            QCoreApplication::sendPostedEvents();
            seconds += secondsOf(clock);
            expectSpike(chart);
        }
        return meanOf(seconds);
    }

    /// Only the one-step spike reaches the upper half of the loss chart.
    static void expectSpike(ChartView* chart) {
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(chart, &leave); // Takes the cursor away.
        const QImage image = chart->grab().toImage();
        const QRect area = chart->frame().area.toRect();
        for (int y = area.top() + area.height() / 4; y < area.center().y(); ++y) {
            int x = area.left() + 1;
            while (x < area.right() && image.pixel(x, y) == image.pixel(area.left() + 1, y))
                ++x;
            if (x == area.right())
                qFatal("The spike is not drawn.");
        }
    }
};

} // namespace
} // namespace tw

int main(int argc, char** argv) {
    using tw::ChartProbe;
    const QApplication application(argc, argv);
    const QMap<QString, QJsonObject (ChartProbe::*)()> kinds{{"open", &ChartProbe::open},
                                                             {"gestures", &ChartProbe::gestures},
                                                             {"changes", &ChartProbe::changes},
                                                             {"scroll", &ChartProbe::scroll}};
    const QStringList words = QApplication::arguments();
    if (words.size() != 3 || !kinds.contains(words[1])) {
        qWarning("Usage: chart_probe open|gestures|changes|scroll PATH");
        return 2;
    }
    ChartProbe probe(words[2]);
    std::puts(QJsonDocument((probe.*kinds[words[1]])()).toJson(QJsonDocument::Compact).constData());
    return 0;
}
