#include "analysis/compare/seed_mean.h"

#include <limits>

namespace tw {
namespace {

constexpr qint64 kBeforeAllSteps = std::numeric_limits<qint64>::min();

/// Reads a series from a step on, a block at a time, because Series::at() would search for each point.
class PointReader {
public:
    PointReader(const Series& series, qint64 step) : m_series(&series), m_next(series.lowerBound(step)) { fill(); }

    [[nodiscard]] bool isAtEnd() const { return m_index == m_block.size(); }
    [[nodiscard]] const Point& point() const { return m_block[m_index]; }
    void advance() {
        if (++m_index == m_block.size())
            fill();
    }

private:
    void fill() {
        constexpr qint64 kPointsRead = 1024;
        const qint64 end = qMin(m_series->size(), m_next + kPointsRead);
        m_block.clear();
        m_index = 0;
        m_series->forEach(m_next, end, [this](const Point& point) { m_block.push_back(point); });
        m_next = end;
    }

    const Series* m_series;
    qint64 m_next;
    std::vector<Point> m_block;
    size_t m_index = 0;
};

/// Advances the readers to the next step that all of them have. Nothing if there is none.
std::optional<qint64> nextSharedStep(std::vector<PointReader>& readers) {
    qint64 step = kBeforeAllSteps;
    for (size_t agreeing = 0, index = 0; agreeing < readers.size(); index = (index + 1) % readers.size()) {
        PointReader& reader = readers[index];
        while (!reader.isAtEnd() && reader.point().step < step)
            reader.advance();
        if (reader.isAtEnd())
            return std::nullopt;
        agreeing = reader.point().step == step ? agreeing + 1 : 1;
        step = reader.point().step;
    }
    return step;
}

/// True if the mean has at least a quarter as many steps as the sparsest seed has, where all the seeds overlap.
bool representsSeeds(const Series& mean, const QList<Series>& seeds) {
    qint64 first = kBeforeAllSteps;
    qint64 last = std::numeric_limits<qint64>::max();
    for (const Series& seed : seeds) {
        first = qMax(first, seed.first().step);
        last = qMin(last, seed.last().step);
    }
    return !mean.isEmpty() && std::ranges::any_of(seeds, [&](const Series& seed) {
        const qint64 begin = seed.lowerBound(first);
        const qint64 valuesAStep = seed.upperBound(seed.at(begin).step) - begin;
        return 4 * mean.size() * valuesAStep >= seed.upperBound(last) - begin;
    });
}

} // namespace

std::optional<qint64> SeedAverager::firstChangedStep(const QList<Series>& seeds) const {
    if (seeds.size() != m_seeds.size())
        return kBeforeAllSteps;
    std::optional<qint64> changed;
    for (qsizetype index = 0; index < seeds.size(); ++index) {
        const qint64 same = seeds[index].sharedStart(m_seeds[index]);
        for (const Series* series : {&seeds[index], &m_seeds[index]}) {
            if (same < series->size() && (!changed || series->at(same).step < *changed))
                changed = series->at(same).step;
        }
    }
    return changed;
}

qint64 SeedAverager::costOf(const QList<Series>& seeds) const {
    qint64 points = 0;
    if (const std::optional<qint64> step = firstChangedStep(seeds)) {
        for (const Series& seed : seeds)
            points += seed.size() - seed.lowerBound(*step);
    }
    return points;
}

void SeedAverager::appendFrom(qint64 step) {
    std::vector<PointReader> readers;
    for (const Series& seed : std::as_const(m_seeds))
        readers.emplace_back(seed, step);
    while (const std::optional<qint64> shared = nextSharedStep(readers)) {
        Extent extent;
        double mean = 0;
        for (PointReader& reader : readers) {
            double last = 0;
            for (; !reader.isAtEnd() && reader.point().step == *shared; reader.advance()) {
                last = reader.point().value;
                extent.add(last);
            }
            mean += last / double(readers.size());
        }
        m_mean.append(*shared, std::isfinite(mean) ? std::clamp(mean, extent.min, extent.max) : mean, kNoTime);
        if (extent.hasFinite()) {
            m_lowest.append(*shared, extent.min, kNoTime);
            m_highest.append(*shared, extent.max, kNoTime);
        }
    }
}

SeedMean SeedAverager::update(const QList<Series>& seeds) {
    if (const std::optional<qint64> step = firstChangedStep(seeds)) {
        m_seeds = seeds;
        for (SeriesWriter* writer : {&m_mean, &m_lowest, &m_highest}) {
            if (const qint64 kept = writer->series().lowerBound(*step); kept < writer->series().size()) {
                writer->series().takeFrom(kept);
                writer->pack();
            }
        }
        appendFrom(*step);
    }
    return {m_mean.series(), m_lowest.series(), m_highest.series(), representsSeeds(m_mean.series(), seeds)};
}

} // namespace tw
