#include "sources/console_view.h"

#include "metrics/joiner.h"

namespace tw {

ConsoleView consoleOf(const std::vector<LogSource*>& logs) {
    ConsoleView console;
    Timeline latest;
    for (LogSource* log : logs) {
        ConsoleReport& report = log->report();
        console.trainer = console.trainer ? console.trainer : report.trainer();
        if (console.settings.isEmpty())
            console.settings = report.settings;
        if (report.earlierLaunches.size() > console.launches.size())
            console.launches = report.earlierLaunches;
        latest.fillFrom(report.timeline);

        FilePoints waiting = report.waitingPoints();
        fillFromLesser(console.curves, Joiner().join({&report.points()}));
        fillFromLesser(console.curves, Joiner().join({&waiting}));
        console.hasGuessedSteps = console.hasGuessedSteps || report.hasGuessedSteps();
        if (const MetricRow progress = log->progress(); progress.step > console.progress.step || log == logs.front())
            console.progress = progress;
    }
    console.launches.push_back(std::move(latest));
    return console;
}

} // namespace tw
