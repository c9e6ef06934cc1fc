#include "formats/rows/metric_rows.h"

#include "formats/format.h"

namespace tw {

Format trainerRowsFormat() {
    return {[](const FolderListing& folder) {
        const auto makeParser = [&layout = folder.rowLayout] { return std::make_unique<MetricRows>(layout); };
        return folder.rowsFile.isEmpty() ? QList<FormatFile>() : QList{FormatFile{folder.rowsFile, makeParser}};
    }};
}

bool MetricRows::skipTo(qint64 offset) {
    if (!JsonLines::skipTo(offset))
        return false;
    m_hasSkipped = m_followsSkip = true;
    m_launches.back().points.noteSkip();
    return true;
}

MetricRows::LaunchRows& MetricRows::launchOf(const MetricRow& row) {
    constexpr qint64 kRecentRows = 32;
    constexpr size_t kMostLaunches = 10'000;
    const auto distance = [&](const LaunchRows& launch) { // Infinite if the row cannot be that launch's.
        const MetricRow& latest = launch.latest;
        const double steps = double(row.step.value_or(0)) - double(latest.step.value_or(row.step.value_or(0)));
        const bool hasOtherTotal = row.maxSteps && latest.maxSteps && row.maxSteps != latest.maxSteps;
        return steps < 0 || hasOtherTotal || (steps > 0 && latest.isCompletion) ? qInf() : steps;
    };
    // Two jobs that share a folder write their rows in turn. A row then goes with the launch that it follows closest.
    LaunchRows* best = m_lastWriter;
    if (distance(*best) <= double(best->widestGap > 0 ? best->widestGap : best->latest.step.value_or(0)))
        return *best;
    std::erase_if(m_recentWriters,
                  [this](const LaunchRows* launch) { return m_rowCount - launch->lastRow >= kRecentRows; });
    for (LaunchRows* other : m_recentWriters) {
        const bool mayRun = !other->latest.isSummary && !other->latest.isCompletion;
        if (mayRun && distance(*other) > 0 && distance(*other) < distance(*best))
            best = other;
    }
    if (std::isfinite(distance(*best)))
        return *best;
    if (m_launches.size() == kMostLaunches) {
        std::erase(m_recentWriters, &m_launches.front());
        m_launches.pop_front();
    }
    const qint64 number = m_launches.back().number + 1;
    LaunchRows& added = m_launches.emplace_back();
    added.number = number;
    return *m_recentWriters.emplace_back(&added);
}

bool MetricRows::takeObject(std::string_view text) {
    const auto row = m_reader.read(text);
    if (!row)
        return false;
    if (row->isSummary) {
        MetricRow& latest = m_lastWriter->latest;
        latest.isSummary = true;
        latest.isCompletion = latest.isCompletion || row->isCompletion;
        return true;
    }
    if (!row->step)
        return true;
    LaunchRows& launch = launchOf(*row);
    MetricRow& latest = launch.latest;
    m_lastWriter = &launch;
    launch.lastRow = ++m_rowCount;
    if (!std::exchange(m_followsSkip, false) && latest.step >= 0)
        launch.widestGap = qMax(launch.widestGap, *row->step - latest.step.value_or(0));
    latest.isSummary = latest.isSummary && row->step == latest.step;
    latest.step = row->step;
    latest.maxSteps = row->maxSteps ? row->maxSteps : latest.maxSteps;
    latest.secondsPerStep = row->secondsPerStep ? row->secondsPerStep : latest.secondsPerStep;
    for (RowReader::Column& column : m_reader.columns()) {
        if (!column.value)
            continue;
        if (std::exchange(column.launchNumber, launch.number) != launch.number)
            column.track = &launch.points.track(column.tag);
        column.track->add(*row->step, *column.value, 0);
    }
    // When tokens are counted, every row of training has the runtime so far.
    const auto isTrainLoss = [](const RowReader::Column& column) { return column.value && column.tag == "train/loss"; };
    if (row->isCompletion && std::ranges::none_of(m_reader.columns(), isTrainLoss) &&
        !std::exchange(latest.isCompletion, true))
        launch.points.mark({FilePoints::Mark::TrainingEnded});
    return true;
}

Records MetricRows::records(const FileInfo& file) {
    Records records{.mayHideRestart = m_hasSkipped && m_launches.size() > 1};
    for (LaunchRows& rows : m_launches) {
        records.launches.push_back({.modifiedMs = file.modifiedMs,
                                    .points = sectionsOf(rows.points),
                                    .progress = rows.latest,
                                    .stepsBetweenRows = qMax<qint64>(1, rows.widestGap)});
        records.staleTags += rows.points.staleTags();
    }
    return records;
}

Problems MetricRows::problemsOf(const QString& path) const {
    Problems problems = JsonLines::problemsOf(path);
    if (std::ranges::any_of(m_launches, [](const LaunchRows& launch) { return launch.points.hasTooManyTags(); }))
        problems += {.kind = Problem::TooManyTags, .path = path, .amount = FilePoints::kMostTags};
    return problems;
}

} // namespace tw
