#include "formats/rows/metric_rows.h"

#include "base/documents.h"
#include "base/printed_values.h"
#include "formats/format.h"

namespace tw {

Format trainerRowsFormat() {
    return {[](const FolderListing& folder) {
        const auto makeParser = [&layout = folder.rowLayout] { return std::make_unique<MetricRows>(layout); };
        return folder.rowsFile.isEmpty() ? QList<FormatFile>() : QList{FormatFile{folder.rowsFile, makeParser}};
    }};
}

std::optional<MetricRow> readRow(std::string_view line, const RowLayout& layout) {
    MetricRow row;
    // A summary repeats the whole history, so it can be huge, and is not parsed.
    if (std::ranges::any_of(layout.summaryTexts,
                            [&](const QString& text) { return contains(line, view(text.toUtf8())); })) {
        row.isSummary = true;
        // When tokens are counted, every entry of the history has the runtime so far.
        row.isCompletion =
            contains(line, contains(line, "\"train_tokens_per_second\"") ? "\"train_loss\"" : "\"train_runtime\"");
        return row;
    }
    auto parsed = parseJsonObject(line);
    if (!parsed)
        return std::nullopt;
    QVariantMap& fields = *parsed;
    for (const QString& key : layout.stepKeys) {
        if (const QStringList counts = fields.take(key).toString().split(u'/'); !row.step) {
            row.step = printedCount(counts.value(0).toStdString());
            row.maxSteps = printedCount(counts.value(1).toStdString());
        }
    }
    if (const auto total = printedCount(fields.take(layout.totalKey).toString().toStdString()))
        row.maxSteps = total;
    if (const double seconds = fields.value(layout.secondsPerStepKey).toDouble(); seconds > 0)
        row.secondsPerStep = seconds;
    else if (const double rate = fields.value(layout.stepsPerSecondKey).toDouble(); rate > 0)
        row.secondsPerStep = 1 / rate;
    for (const auto& [key, newKey] : layout.renamed) {
        if (const QVariant value = fields.take(key); value.isValid() && !newKey.isEmpty())
            fields.insert(newKey, value);
    }
    addNumbers(row, fields);
    const auto isLoss = [](const auto& value) { return value.first.endsWith("loss"_L1); };
    row.isCompletion = layout.closesWithoutLoss
                           ? row.step && row.step == row.maxSteps && std::ranges::none_of(row.values, isLoss)
                           : fields.contains("train_runtime"_L1);
    return row;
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
    constexpr size_t kMostLaunches = 1000;
    const auto distance = [&](const LaunchRows& launch) { // Infinite if the row cannot be that launch's.
        const MetricRow& latest = launch.latest;
        const double steps = double(row.step.value_or(0)) - double(latest.step.value_or(row.step.value_or(0)));
        const bool hasOtherTotal = row.maxSteps && latest.maxSteps && row.maxSteps != latest.maxSteps;
        return steps < 0 || hasOtherTotal || (steps > 0 && latest.isCompletion) ? qInf() : steps;
    };
    // Two jobs that share a folder write their rows in turn. A row then goes with the launch that it follows closest.
    LaunchRows* best = &*std::ranges::max_element(m_launches, {}, &LaunchRows::lastRow);
    const bool isNextRow =
        distance(*best) <= double(best->widestGap > 0 ? best->widestGap : best->latest.step.value_or(0));
    for (LaunchRows& other : m_launches) {
        const bool mayRun =
            m_rowCount - other.lastRow < kRecentRows && !other.latest.isSummary && !other.latest.isCompletion;
        if (!isNextRow && mayRun && distance(other) > 0 && distance(other) < distance(*best))
            best = &other;
    }
    if (std::isfinite(distance(*best)))
        return *best;
    if (m_launches.size() == kMostLaunches)
        m_launches.pop_front();
    return m_launches.emplace_back();
}

bool MetricRows::takeObject(std::string_view text) {
    const auto row = readRow(text, *m_layout);
    if (!row)
        return false;
    if (row->isSummary) {
        MetricRow& latest = std::ranges::max_element(m_launches, {}, &LaunchRows::lastRow)->latest;
        latest.isSummary = true;
        latest.isCompletion = latest.isCompletion || row->isCompletion;
        return true;
    }
    if (!row->step)
        return true;
    LaunchRows& launch = launchOf(*row);
    MetricRow& latest = launch.latest;
    launch.lastRow = ++m_rowCount;
    if (!std::exchange(m_followsSkip, false) && latest.step >= 0)
        launch.widestGap = qMax(launch.widestGap, *row->step - latest.step.value_or(0));
    latest.isSummary = latest.isSummary && row->step == latest.step;
    latest.step = row->step;
    latest.maxSteps = row->maxSteps ? row->maxSteps : latest.maxSteps;
    latest.secondsPerStep = row->secondsPerStep ? row->secondsPerStep : latest.secondsPerStep;
    for (const auto& [tag, value] : row->values)
        launch.points.track(tag.toStdString()).add(*row->step, value, 0);
    // When tokens are counted, every row of training has the runtime so far.
    const bool isTraining = std::ranges::count(row->values, "train/loss"_L1, &std::pair<QString, double>::first) > 0;
    if (row->isCompletion && !isTraining && !std::exchange(latest.isCompletion, true))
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
