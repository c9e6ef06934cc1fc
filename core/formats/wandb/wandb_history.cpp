#include "formats/wandb/wandb_history.h"

#include "base/json.h"
#include "base/printed_values.h"
#include "formats/common/step_keys.h"
#include "formats/common/wire_fields.h"

namespace tw {
namespace {

constexpr size_t kMostAxisPatterns = 1000;
constexpr std::string_view kMediaMark = "._type";

/// Some releases quote the numbers that JSON lacks. Any other quoted value is a text.
std::optional<double> loggedNumber(std::string_view json) {
    const std::optional<double> number = printedNumber(json);
    return number && json.starts_with('"') && std::isfinite(*number) ? std::nullopt : number;
}

} // namespace

WandbHistory::Column& WandbHistory::columnOf(std::string_view key) {
    if (const auto known = m_columns.find(key); known != m_columns.end())
        return known->second;
    if (m_columns.size() >= FilePoints::kMostTags) {
        (void)m_launch.points.surplus();
        return m_surplus;
    }
    auto& [name, column] = *m_columns.try_emplace(std::string(key)).first;
    const StepKey step = stepKeyOf(key);
    column.key = name;
    column.kind = key == "_step"                ? Column::Counter
                  : key == "_timestamp"         ? Column::Time
                  : key.starts_with('_')        ? Column::Internal
                  : step == StepKey::GlobalStep ? Column::GlobalStep
                  : step == StepKey::Step       ? Column::Step
                                                : Column::Metric;
    return column;
}

void WandbHistory::addValue(std::string_view key, double number) {
    Column* expected = m_row.size() < m_previousRow.size() ? m_previousRow[m_row.size()].column : nullptr;
    m_row.push_back({expected && expected->key == key ? expected : &columnOf(key), number});
}

void WandbHistory::addNested(const std::string& key, const QVariant& value) {
    if (isNumber(value))
        addValue(key, value.toDouble());
    const QVariantMap members = value.toMap();
    m_rowHasObject = m_rowHasObject || members.contains(u"_type"_s);
    for (auto member = members.begin(); member != members.end() && !members.contains(u"_type"_s); ++member)
        addNested(key + '.' + member.key().toStdString(), *member);
}

void WandbHistory::addItem(std::string_view item) {
    enum Field : quint8 { Key = 1, KeyPart = 2, Integer = 5, Real = 6, TypedJson = 8, Json = 16 };
    std::string_view key;
    std::string_view json;
    std::optional<double> number;
    int keyParts = 0;
    forEachField(item, [&](const WireField& field) {
        if (field.number == Json || field.number == TypedJson) {
            json = field.bytes;
        } else if (field.number == KeyPart && keyParts++ > 0) {
            if (keyParts == 2)
                m_nestedKey = key;
            key = m_nestedKey.append(1, '.').append(field.bytes);
        } else if (field.number == KeyPart || (field.number == Key && keyParts == 0)) {
            key = field.bytes;
        } else if (field.number == Integer || field.number == Real) {
            number = field.number == Real ? field.real() : double(qint64(field.value));
        }
    });
    number = number ? number : loggedNumber(json);
    if (number)
        addValue(key, *number);
    else if (json.starts_with(R"({"_type")"))
        m_rowHasObject = true;
    else if (json.starts_with('{')) // Before 0.18 a dict is one item. Since then, each of its leaves is.
        addNested(std::string(key), parseJson(json).valueOr({}));
    else if (key.ends_with(kMediaMark))
        m_mediaKeys.emplace_back(key.substr(0, key.size() - kMediaMark.size() + 1));
}

void WandbHistory::defineMetric(std::string_view metric) {
    const std::string_view axis = fieldOf(metric, 4).bytes;
    const std::string_view key = fieldOf(metric, 1).bytes;
    const std::string_view pattern = fieldOf(metric, 2).bytes;
    if (axis.empty())
        return;
    if (!key.empty() && m_axisByKey.size() < FilePoints::kMostTags)
        m_axisByKey[std::string(key)] = axis;
    else if (pattern.ends_with('*') && m_axisByPrefix.size() < kMostAxisPatterns)
        m_axisByPrefix[std::string(pattern.substr(0, pattern.size() - 1))] = axis;
    ++m_axisRevision;
}

std::optional<qint64> WandbHistory::stepOnAxis(Column& column) {
    if (std::exchange(column.axisRevision, m_axisRevision) != m_axisRevision) {
        for (const auto& [prefix, axis] : m_axisByPrefix) // The longest prefix comes last.
            column.axis = column.key.starts_with(prefix) ? &columnOf(axis) : column.axis;
        if (const auto named = m_axisByKey.find(column.key); named != m_axisByKey.end())
            column.axis = &columnOf(named->second);
    }
    return column.axis && column.axis->isWhole && column.axis->latest ? asStep(*column.axis->latest) : std::nullopt;
}

bool WandbHistory::addRow(std::string_view history) {
    std::swap(m_row, m_previousRow);
    m_row.clear();
    m_mediaKeys.clear();
    m_rowHasObject = false;
    qint64 counter = m_rows;
    const bool isValid = forEachField(history, [&](const WireField& field) {
        if (field.number == 1)
            addItem(field.bytes);
        else if (field.number == 2)
            counter = qint64(fieldOf(field.bytes, 1).value);
    });
    std::ranges::sort(m_mediaKeys);
    std::erase_if(m_row, [&](const Value& value) { // The width of a picture is no curve.
        const auto later = std::upper_bound(m_mediaKeys.begin(), m_mediaKeys.end(), value.column->key);
        return later != m_mediaKeys.begin() && value.column->key.starts_with(*std::prev(later));
    });

    m_seconds = 0;
    const Value* named = nullptr;
    for (const Value& value : m_row) {
        Column& column = *value.column;
        column.latest = value.number;
        column.isWhole = column.isWhole && asStep(value.number);
        if (column.kind == Column::Time)
            m_seconds = value.number;
        else if (column.kind == Column::Counter && column.isWhole)
            counter = qint64(value.number);
        else if (column.kind < Column::Counter && column.isWhole && (!named || column.kind < named->column->kind))
            named = &value;
    }
    m_rowHasGlobalStep = named && named->column->kind == Column::GlobalStep;
    if (named && (m_rowHasGlobalStep || !m_hasGlobalStep))
        m_step = qint64(named->number);
    else if (!hasTrainingSteps())
        m_step = counter;
    m_hasGlobalStep = m_hasGlobalStep || m_rowHasGlobalStep;
    m_rowsWithStep += named ? 1 : 0;
    ++m_rows;

    for (const Value& value : m_row) {
        Column& column = *value.column;
        if (&value == named || (column.kind >= Column::Counter && column.kind != Column::Metric))
            continue;
        if (!column.track)
            column.track = &m_launch.points.track(column.key);
        const qint64 step = stepOf(column);
        column.track->add(step, value.number, m_seconds);
        m_launch.highestStep = qMax(m_launch.highestStep, step);
    }
    return isValid;
}

} // namespace tw
