// Times what only shows inside the window, and prints the figures as JSON: probe
// browse|log|live|list|tail|poll|frame|fleet PATH
//
// It ends with a message if the window does not show what it should.
#include "engine/polling_engine.h"
#include "hosts/local/local_host.h"
#include "hosts/remote/remote_host.h"
#include "model/host_path.h"
#include "plots/plot_grid.h"
#include "probing.h"
#include "shell/main_window.h"
#include "support/event_encoding.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QThread>
#include <QToolButton>

#include <ctime>
#include <list>

namespace tw {
namespace {

class Probe : public ProbedWindow {
public:
    using ProbedWindow::ProbedWindow;

    /// Looks at every chart of the run, so that the process's peak memory is that of real use.
    QJsonObject browse() {
        m_window.opener()->open(m_path);
        secondsUntil(startedClock(), "the run",
                     [this] { return m_window.hasLoaded() && m_window.page()->isVisible(); });
        for (const QString& name : QStringList{"overview", "metrics"}) {
            m_window.page()->tabs()->showTab(name);
            QScrollBar* bar = m_window.findChild<PlotGrid*>(name)->verticalScrollBar();
            for (pause(20); bar->value() < bar->maximum(); pause(20))
                bar->setValue(bar->value() + bar->pageStep() / 2);
        }
        return {};
    }

    /// Opens a log, and searches it for each line of PROBE_PATTERNS.
    QJsonObject log() {
        const LogPanel* panel = m_window.page()->log();
        const QElapsedTimer clock = startedClock();
        m_window.opener()->open(m_path);
        secondsUntil(clock, "the last line", [&] { return panel->view()->shownRows().contains("the needle"); });
        m_window.repaint();
        QJsonObject figures{{"last_screen", double(clock.nsecsElapsed()) / 1e9}};
        figures["index"] = secondsUntil(clock, "line numbers", [&] { return panel->document()->indexedShare() >= 1; });
        figures["lines"] = panel->document()->lastLine() - 1;
        secondsUntil(clock, "the run's state", [&] { return m_window.hasLoaded(); });
        auto* field = m_window.findChild<QLineEdit*>("logSearch");
        m_window.findChild<QToolButton*>("regex")->setChecked(true);
        for (const QString& pattern : qEnvironmentVariable("PROBE_PATTERNS").split('\n', Qt::SkipEmptyParts)) {
            const QElapsedTimer search = startedClock();
            field->setText(pattern);
            QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, {});
            QCoreApplication::sendEvent(field, &enter);
            figures["seconds " + pattern] =
                secondsUntil(search, "a count", [&] { return panel->document()->matches()->share() >= 1; });
            figures["count " + pattern] = panel->document()->matches()->total();
        }
        return figures;
    }

    /// Appends steps to each event file of the run, and waits for each step to be drawn.
    QJsonObject live() {
        constexpr int kUpdates = 12;
        m_window.opener()->open(m_path);
        secondsUntil(startedClock(), "the run",
                     [this] { return m_window.hasLoaded() && m_window.page()->isVisible(); });
        pause(200);
        const auto* grid = m_window.findChild<PlotGrid*>("overview");
        const auto lastDrawn = [grid] {
            return grid->visibleCards().first()->chart()->lines().first().curve.line.last();
        };
        const QStringList tags{"train/loss", "train/token_acc", "train/learning_rate"};
        double slowest = 0;
        const std::clock_t processorBefore = std::clock();
        for (int update = 0; update < kUpdates; ++update) {
            const Point last = lastDrawn();
            const QElapsedTimer clock = startedClock();
            for (const QFileInfo& entry : QDir(HostPath::parse(m_path).path).entryInfoList(QDir::Files)) {
                QFile file(entry.filePath());
                if (!file.open(QIODevice::Append))
                    qFatal("An event file cannot be written");
                for (const QString& tag : tags)
                    file.write(encode::scalarRecord(double(last.timeMs) / 1000 + 1, last.step + 1, tag.toUtf8(), 0.6F));
            }
            secondsUntil(clock, "a new point", [&] { return lastDrawn().step > last.step; });
            m_window.repaint();
            slowest = qMax(slowest, double(clock.nsecsElapsed()) / 1e9);
        }
        return {{"slowest", slowest}, {"update", double(std::clock() - processorBefore) / CLOCKS_PER_SEC / kUpdates}};
    }

    QJsonObject list() {
        const QElapsedTimer clock = startedClock();
        m_window.opener()->open(m_path);
        QJsonObject figures{{"seconds", secondsUntil(clock, "the runs", [this] { return m_window.hasLoaded(); })}};
        int listed = 0;
        int loaded = 0;
        for (const RunId& id : m_window.findChild<RunListModel*>()->listedIds()) {
            const SummaryPtr run = m_engine.snapshot(id);
            listed += run->step && run->problems.isEmpty() ? 1 : 0;
            loaded += detailOf(run) ? 1 : 0;
        }
        figures["listed"] = listed;
        figures["loaded"] = loaded;
        return figures;
    }

    /// The bytes transferred by the time the end of a remote log is on screen.
    QJsonObject tail() {
        const LogPanel* panel = m_window.page()->log();
        m_window.opener()->open(m_path);
        secondsUntil(startedClock(), "the last line",
                     [&] { return panel->view()->shownRows().contains("the needle"); });
        return {{"bytes",
                 dynamic_cast<const RemoteHost&>(*m_engine.host(m_window.page()->shown()->hostName)).traffic().bytes}};
    }

    /// One poll of all the live runs under a remote folder, once nothing is new.
    QJsonObject poll() {
        const HostPath address = HostPath::parse(m_path);
        const auto host = std::make_shared<RemoteHost>(HostSpec{address.host});
        std::list<std::pair<RunReader, RunContext>> runs;
        for (const Task& task : TaskFinder(host).scan()) {
            if (task.runDir.startsWith(address.path))
                runs.emplace_back(host, RunContext{.record = {.location = locationOf(task)}, .task = task});
        }
        ShellConnection::Traffic before;
        for (int round = 0; round < 5; ++round) {
            pause(500);
            before = host->traffic();
            for (auto& [reader, context] : runs)
                (void)reader.load(context);
        }
        return {{"runs", qint64(runs.size())},
                {"exchanges", host->traffic().exchanges - before.exchanges},
                {"bytes", host->traffic().bytes - before.bytes}};
    }

    /// Scrolls All jobs up and down at 60 frames a second at most, with a repaint of the whole window for each. A
    /// frame's time includes what the engine has published since the one before.
    QJsonObject frame() {
        constexpr int kFrames = 300;
        constexpr int kFrameMs = 16;
        constexpr int kPixelsPerFrame = 40;
        m_window.selection()->showAllJobs();
        pause(200);
        QScrollBar* bar = m_window.findChild<JobsView*>()->verticalScrollBar();
        QList<double> seconds;
        for (int frame = 0; frame < kFrames; ++frame) {
            const QElapsedTimer clock = startedClock();
            QCoreApplication::processEvents();
            bar->setValue(kPixelsPerFrame * qMin(frame, kFrames - frame));
            m_window.repaint();
            seconds += double(clock.nsecsElapsed()) / 1e9;
            QThread::msleep(qMax<qint64>(0, kFrameMs - clock.elapsed()));
        }
        std::ranges::sort(seconds);
        return {{"frame", seconds[kFrames / 2]}, {"slow_frame", seconds[kFrames * 99 / 100]}};
    }

    /// Like frame(), with 20 hosts that each show the ten live runs under the path.
    QJsonObject fleet() {
        constexpr int kHosts = 20;
        constexpr int kLoginsAtOnce = 5; // sshd drops a larger burst.
        const JobsModel* model = m_window.findChild<JobsModel*>();
        const auto listed = [&] {
            return std::ranges::count_if(model->jobs(), [this](const JobsModel::Job& job) {
                return !job.id.host.isEmpty() && job.run->runDir.startsWith(m_path) && job.run->loss &&
                       isLive(job.run->state());
            });
        };
        m_window.startOn(kJobsPageName);
        for (int host = 1; host <= kHosts; ++host) {
            m_engine.send(command::Open{u"host%1:"_s.arg(host) + m_path});
            secondsUntil(startedClock(), "a host", [&] {
                return std::ranges::count(m_engine.hosts(), false, &HostStatus::hasAnswered) < kLoginsAtOnce;
            });
        }
        secondsUntil(startedClock(), "all jobs", [&] { return listed() == 10LL * kHosts; });
        QJsonObject figures = frame();
        figures["jobs"] = qint64(listed());
        return figures;
    }
};

} // namespace
} // namespace tw

int main(int argc, char** argv) {
    using tw::Probe;
    const QApplication application(argc, argv);
    const QMap<QString, QJsonObject (Probe::*)()> kinds{
        {"browse", &Probe::browse}, {"log", &Probe::log},   {"live", &Probe::live},   {"list", &Probe::list},
        {"tail", &Probe::tail},     {"poll", &Probe::poll}, {"frame", &Probe::frame}, {"fleet", &Probe::fleet}};
    const QStringList words = QApplication::arguments();
    if (words.size() != 3 || !kinds.contains(words[1])) {
        qWarning("Usage: probe browse|log|live|list|tail|poll|frame|fleet PATH");
        return 2;
    }
    Probe probe(words[2]);
    std::puts(QJsonDocument((probe.*kinds[words[1]])()).toJson(QJsonDocument::Compact).constData());
    return 0;
}
