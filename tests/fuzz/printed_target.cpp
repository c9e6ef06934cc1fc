// The target for metrics that are learnt from a console log.
#include "fuzz/targets.h"
#include "runs/sources/log_launches.h"

namespace tw::fuzz {
namespace {

/// Each launch's progress and points. The reader is copied at the cut, as it is at each poll of a live log.
QStringList learntFrom(std::string_view input, size_t cut) {
    ProgressCollapser rows;
    LogLaunches first(true);
    rows.feed(input.substr(0, cut), first);
    LogLaunches parser = first;
    rows.feed(input.substr(cut), parser);
    rows.peek(parser);
    QStringList facts;
    for (const Launch& launch : parser.finish()) {
        if (!launch.hasLearntFigures)
            continue;
        facts << QString::number(launch.progress.step.value_or(-1))
              << QString::number(launch.progress.maxSteps.value_or(-1));
        for (const auto& [tag, curve] : launch.points.front().curves.asKeyValueRange()) {
            facts += tag;
            qint64 last = 0;
            curve.line.forEach(0, curve.line.size(), [&](const Point& point) {
                insist(std::exchange(last, point.step) <= point.step, "learnt steps never fall");
                facts << QString::number(point.step) << QString::number(point.value);
            });
        }
    }
    return facts;
}

} // namespace

void printedLines(std::string_view input) {
    insist(learntFrom(input, 0) == learntFrom(input, input.size() / 2), "the same is learnt wherever the log is cut");
    (void)showsTraining(input);
}

} // namespace tw::fuzz
