#include "analysis/compare/drawn_runs.h"

#include "base/language.h"

namespace tw {

DrawnRuns drawnRunsOf(const Sweep& sweep, const Trace& trace, const QString& part) {
    DrawnRuns drawn;
    QMap<qsizetype, QList<qsizetype>> seedsByLine;
    for (qsizetype index = 0; index < sweep.runs.size(); ++index) {
        const Sweep::Run& run = sweep.runs[index];
        if (!sweep.isDrawn(index) || (!part.isEmpty() && run.part != part) ||
            curveOf(*sweep.comparison.members[index].run, trace).line.isEmpty())
            continue;
        if (run.hasDiverged)
            drawn.diverged += index;
        else if (sweep.averagesSeeds() && !sweep.isAveraged(index))
            drawn.cutShort += index;
        else
            seedsByLine[run.line] += index;
    }
    drawn.seedsByLine = seedsByLine.values();
    return drawn;
}

QString ownLineLabel(const Sweep& sweep, qsizetype run) {
    QString label = sweep.lineLabel(run);
    if (sweep.averagesSeeds() && sweep.result.groups[sweep.runs[run].group].members.size() > 1)
        label += Tr::tr(", ", "in a list") + sweep.seedLabel(run);
    return label;
}

Series restOfSeed(const Series& seed, const Series& mean) {
    const qint64 end = mean.last().step;
    return seed.last().step > end ? seed.part(seed.lowerBound(end), seed.size()) : Series();
}

} // namespace tw
