#include "formats/rows/row_reader.h"

#include "base/bytes.h"
#include "base/literals.h"
#include "base/printed_values.h"

namespace tw {
namespace {

/// The count that a field holds. A whole number may be written with decimals, as `5.0`.
std::optional<qint64> countInField(const JsonField& field) {
    const std::optional<qint64> count = printedCount(field.text);
    return count || field.kind != JsonField::Number ? count : printedCount(field.variant().toString().toStdString());
}

} // namespace

RowReader::RowReader(const RowLayout& layout) : m_layout(&layout) {
    for (const QString& text : layout.summaryTexts)
        m_summaryTexts.push_back({text.toStdString(), text.toUtf8().toLower().toStdString()});
}

RowReader::Plan RowReader::makePlan() const {
    QMap<QString, size_t> members = m_row.members();
    const auto find = [&](const QString& key) {
        return members.contains(key) ? std::optional(members.value(key)) : std::nullopt;
    };
    const auto take = [&](const QString& key) {
        return members.contains(key) ? std::optional(members.take(key)) : std::nullopt;
    };
    Plan plan;
    for (const QString& key : m_layout->stepKeys) {
        if (const std::optional<size_t> field = take(key))
            plan.steps.push_back(*field);
    }
    plan.total = take(m_layout->totalKey);
    plan.secondsPerStep = find(m_layout->secondsPerStepKey);
    plan.stepsPerSecond = find(m_layout->stepsPerSecondKey);
    for (const auto& [key, newKey] : m_layout->renamed) {
        if (const auto field = take(key); field && m_row.fields()[*field].kind != JsonField::Null && !newKey.isEmpty())
            members.insert(newKey, *field);
    }
    for (const auto& [key, field] : members.asKeyValueRange())
        plan.columns.push_back({field, trainersTagOf(key).toStdString()});
    plan.hasRuntime = members.contains("train_runtime"_L1);
    return plan;
}

bool RowReader::isSummary(std::string_view line) const {
    // The standard search stops at each quote, so the quicker one that ignores case goes first.
    return std::ranges::any_of(m_summaryTexts, [line](const SummaryText& text) {
        return findAnyCase(line, text.lower) < line.size() && contains(line, text.exact);
    });
}

void RowReader::addProgress(MetricRow& row, const Plan& plan) const {
    const std::vector<JsonField>& fields = m_row.fields();
    for (auto index = plan.steps.begin(); index != plan.steps.end() && !row.step; ++index) {
        const JsonField& field = fields[*index];
        const size_t slash = field.text.find('/'); // As in `5/100`.
        const std::string_view total = slash == std::string_view::npos ? "" : field.text.substr(slash + 1);
        row.step = slash == std::string_view::npos ? countInField(field) : printedCount(field.text.substr(0, slash));
        row.maxSteps = printedCount(total.substr(0, total.find('/')));
    }
    if (const std::optional<qint64> total = plan.total ? countInField(fields[*plan.total]) : std::nullopt)
        row.maxSteps = total;
    const auto figureAt = [&](std::optional<size_t> index) { return index ? fields[*index].figure().value_or(0) : 0; };
    if (const double seconds = figureAt(plan.secondsPerStep); seconds > 0)
        row.secondsPerStep = seconds;
    else if (const double rate = figureAt(plan.stepsPerSecond); rate > 0)
        row.secondsPerStep = 1 / rate;
}

std::optional<MetricRow> RowReader::read(std::string_view line) {
    MetricRow row;
    m_columns = {};
    // A summary repeats the whole history, so it can be huge, and is not parsed.
    if (isSummary(line)) {
        row.isSummary = true;
        // When tokens are counted, every entry of the history has the runtime so far.
        row.isCompletion =
            contains(line, contains(line, "\"train_tokens_per_second\"") ? "\"train_loss\"" : "\"train_runtime\"");
        return row;
    }
    if (!m_row.read(line))
        return std::nullopt;
    Plan& plan = m_plans.of(m_row, [this] { return makePlan(); });
    addProgress(row, plan);
    m_columns = plan.columns;
    for (Column& column : m_columns)
        column.value = m_row.fields()[column.field].figure();
    const auto isLoss = [](const Column& column) { return column.value && column.tag.ends_with("loss"); };
    row.isCompletion = m_layout->closesWithoutLoss
                           ? row.step && row.step == row.maxSteps && std::ranges::none_of(m_columns, isLoss)
                           : plan.hasRuntime;
    return row;
}

std::optional<MetricRow> readRow(std::string_view line, const RowLayout& layout) {
    RowReader reader(layout);
    std::optional<MetricRow> row = reader.read(line);
    for (const RowReader::Column& column : reader.columns()) {
        if (row && column.value)
            row->values.append({fromUtf8(column.tag), *column.value});
    }
    return row;
}

} // namespace tw
