#include "plots/comparison_lines.h"

#include "analysis/compare/drawn_runs.h"
#include "base/language.h"
#include "base/lists.h"
#include "plots/seed_means.h"
#include "theme/theme.h"

namespace tw {
namespace {

/// How far from zero the line's finite values reach.
double sizeOfValues(const Series& line) {
    const Extent extent = line.extent();
    return extent.hasFinite() ? qMax(-extent.min, extent.max) : 0;
}

class ComparedLineMaker {
public:
    ComparedLineMaker(const Sweep& sweep, const Trace& trace, XMode mode, SeedMeans* means)
        : m_sweep(sweep), m_trace(trace), m_mode(mode), m_means(means) {}

    QList<ComparedLine> make(const QString& part) {
        for (qsizetype member = 0; member < m_sweep.runs.size(); ++member)
            m_hasHighlight = m_hasHighlight || (m_sweep.isDrawn(member) && memberAt(member).isHighlighted);
        const DrawnRuns drawn = drawnRunsOf(m_sweep, m_trace, part);
        for (const QList<qsizetype>& seeds : drawn.seedsByLine)
            addSeeds(seeds);
        for (const qsizetype member : drawn.cutShort)
            addSeed(member);
        double soundSize = 0;
        for (const ComparedLine& sound : std::as_const(m_lines))
            soundSize = qMax(soundSize, sizeOfValues(sound.line.curve.line));
        for (const qsizetype member : drawn.diverged) {
            ChartLine& line = addRun(member).line;
            line.isDashed = true;
            line.width = 1;
            line.endLabel = Tr::tr("%1 diverged").arg(line.label);
            line.widensYAxis = memberAt(member).isHighlighted || sizeOfValues(line.curve.line) <= 2 * soundSize;
        }
        return m_lines;
    }

private:
    [[nodiscard]] const Member& memberAt(qsizetype member) const { return m_sweep.comparison.members[member]; }
    [[nodiscard]] Curve curveAt(qsizetype member) const { return curveOf(*memberAt(member).run, m_trace); }

    [[nodiscard]] ChartLine lineLike(qsizetype member, bool isHighlighted) const {
        const bool isDimmed = m_hasHighlight && !isHighlighted;
        QColor colour = Theme::current().ofMember(memberAt(member).colour);
        colour.setAlphaF(isDimmed ? 0.25F : 1);
        return {.label = m_sweep.lineLabel(member),
                .colour = colour,
                .xMapping = xMappingOf(*memberAt(member).run, m_mode),
                .isMember = true,
                .isDimmed = isDimmed};
    }

    ComparedLine& addRun(qsizetype member) {
        const Member& own = memberAt(member);
        ChartLine line = lineLike(member, own.isHighlighted);
        line.curve = curveAt(member);
        line.showsPoints = m_trace.isEval && (m_sweep.groupedBy.isEmpty() || line.curve.line.size() == 1);
        line.label = ownLineLabel(m_sweep, member);
        return m_lines.emplaceBack(ComparedLine{own.id.text(), line, own.run.get()});
    }

    /// A thin line beside a mean, or in its place.
    ComparedLine& addSeed(qsizetype member) {
        ComparedLine& added = addRun(member);
        const bool standsOut = memberAt(member).isHighlighted &&
                               std::ranges::count(m_sweep.comparison.members, true, &Member::isHighlighted) == 1;
        added.line.width = standsOut ? 1.7 : 0.8;
        return added;
    }

    /// Continues a seed that is longer than the mean.
    void addRestOfSeed(qsizetype member, const Series& mean) {
        const Series points = restOfSeed(curveAt(member).line, mean);
        if (points.isEmpty())
            return;
        ComparedLine& rest = addSeed(member);
        rest.key += "\nrest"_L1;
        rest.line.curve = Curve();
        rest.line.curve.line = points;
    }

    void addSeeds(const QList<qsizetype>& seeds) {
        if (seeds.size() == 1) {
            addRun(seeds.first());
            return;
        }
        // Seeds reach the same step at different times, so a mean has no place on an axis of time.
        const bool isByTime = m_mode == XMode::RelativeTime || m_mode == XMode::ClockTime;
        const QString key = mapped(seeds, [this](qsizetype member) { return memberAt(member).id.text(); }).join(u'\n');
        const QList<Series> curves = mapped(seeds, [this](qsizetype member) { return curveAt(member).line; });
        const std::optional<SeedMean> mean = isByTime  ? SeedMean()
                                             : m_means ? m_means->meanOf(key, curves)
                                                       : SeedAverager().update(curves);
        const bool hasMean = mean && mean->isRepresentative;
        const bool isHighlighted =
            std::ranges::all_of(seeds, [this](qsizetype member) { return memberAt(member).isHighlighted; });
        for (const qsizetype member : seeds) {
            if (!hasMean || m_sweep.choices.showsSeeds || memberAt(member).isHighlighted)
                addSeed(member).takesSmoothing = mean.has_value(); // It would delay the mean that is on its way.
            else
                addRestOfSeed(member, mean->mean);
        }
        if (!hasMean)
            return;
        ChartLine line = lineLike(seeds.first(), isHighlighted);
        line.curve.line = mean->mean;
        line.band = ChartLine::Band{mean->lowest, mean->highest};
        if (m_sweep.result.winner() == m_sweep.runs[seeds.first()].group && !line.isDimmed)
            line.width = 2.4;
        m_lines += ComparedLine{key, line};
    }

    const Sweep& m_sweep;
    const Trace& m_trace;
    XMode m_mode;
    SeedMeans* m_means;
    bool m_hasHighlight = false;
    QList<ComparedLine> m_lines;
};

} // namespace

QList<ComparedLine> comparedLinesOf(const Sweep& sweep, const Trace& trace, const QString& part, XMode mode,
                                    SeedMeans* means) {
    return ComparedLineMaker(sweep, trace, mode, means).make(part);
}

} // namespace tw
