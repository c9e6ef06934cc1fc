#include "formats/rows/metric_rows.h"

#include "base/bytes.h"
#include "base/documents.h"
#include "base/encoding.h"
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

std::optional<size_t> MetricRows::Line::endOfObject(std::string_view bytes) {
    for (size_t at = 0; at < bytes.size() && !isUnsplittable; ++at) {
        const char c = bytes[at];
        if (std::exchange(isEscaped, false))
            continue;
        isEscaped = isInString && c == '\\';
        isInString = isInString != (c == '"');
        depth += !isInString && c == '{' ? 1 : 0;
        if (!isInString && c == '}' && --depth <= 0)
            return at + 1;
    }
    return std::nullopt;
}

void MetricRows::take(std::string_view bytes) {
    while (!bytes.empty()) {
        const size_t end = findLineEnd(bytes); // A lone \r ends a line too, as some editors save them.
        if (!m_line.isPartial)
            add(bytes.substr(0, end));
        if (end == bytes.size())
            break;
        if (!takeLine(std::exchange(m_line, {}).text) && m_badLines++ == 0)
            m_firstBadLine = m_lineNumber;
        m_lineNumber += bytes[end] == '\n' ? 1 : 0;
        bytes.remove_prefix(end + 1);
    }
}

/// A row counts as soon as it is whole: its line end may never come, and a resumed job may write on after it.
void MetricRows::add(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<size_t> end = m_line.endOfObject(bytes);
        m_line.text += bytes.substr(0, qMin(end.value_or(bytes.size()), kLongestLine - m_line.text.size()));
        bytes.remove_prefix(end.value_or(bytes.size()));
        if (end && takeLine(m_line.text))
            m_line = {};
        else if (end)
            m_line.isUnsplittable = true;
    }
}

bool MetricRows::skipTo(qint64 offset) {
    if (!TextParser::skipTo(offset))
        return false;
    m_line = {.isPartial = true};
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

bool MetricRows::takeLine(std::string_view line) {
    constexpr std::string_view kBlanks(" \t\0", 3);
    line.remove_prefix(qMin(line.find_first_not_of(kBlanks), line.size()));
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    const QByteArray text = decodeText(line).toUtf8();
    if (text.isEmpty())
        return true;
    const auto row = readRow(view(text), *m_layout);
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
    Problems problems = TextParser::problemsOf(path);
    if (m_badLines > 0)
        problems += {.kind = Problem::BadRows, .path = path, .position = m_firstBadLine, .amount = m_badLines};
    if (std::ranges::any_of(m_launches, [](const LaunchRows& launch) { return launch.points.hasTooManyTags(); }))
        problems += {.kind = Problem::TooManyTags, .path = path, .amount = FilePoints::kMostTags};
    return problems;
}

} // namespace tw
