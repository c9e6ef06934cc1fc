#include "formats/plain/plain_rows.h"

#include "formats/common/iso_time.h"

#include <QDateTime>

#include <cmath>

namespace tw {
namespace {

bool isAmong(const std::string& key, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, key) != names.end();
}

/// 0 if the cell holds no point in time. A `time` is then a duration.
double secondsInCell(const PlainRows::Cell& cell) {
    if (cell.number)
        return *cell.number > 1e11 ? *cell.number / 1000 : *cell.number > 1e9 ? *cell.number : 0;
    // The usual form, whose seconds are two digits and perhaps decimals, has a quicker way.
    const std::string_view text = cell.text;
    if (text.size() >= 19 && text[16] == ':' && text[17] >= '0' && text[17] <= '5' && !contains(text, ",")) {
        if (const double seconds = secondsOfIsoTime(text); seconds > 0)
            return std::round(seconds * 1000) / 1000;
    }
    return double(QDateTime::fromString(fromUtf8(cell.text), Qt::ISODateWithMs).toMSecsSinceEpoch()) / 1000;
}

/// For the text by which a row says what it is of.
std::string_view prefixOfSplit(const std::string& text) {
    const std::string split = normalisedKey(text);
    if (split.starts_with("eval") || split.starts_with("valid") || split == "val" || split == "dev")
        return "eval/";
    return split == "test" ? "test/" : "";
}

} // namespace

PlainRows::Column PlainRows::columnOf(const std::string& key) {
    if (const auto known = m_columns.find(key); known != m_columns.end())
        return known->second;
    const std::string name = normalisedKey(key);
    Column column{stepKeyOf(key)};
    if (isAmong(name,
                {"timestamp", "_timestamp", "time", "ts", "wall_time", "walltime", "date", "datetime", "created_at"}))
        column.role = Role::Time;
    else if (isAmong(name, {"split", "phase", "mode", "stage", "event", "type", "kind", "set"}))
        column.role = Role::Split;
    else if (isAmong(name, {"metric", "name", "tag", "key"}))
        column.role = Role::Name;
    else if (name == "value")
        column.role = Role::Value;
    if (m_columns.size() < FilePoints::kMostTags)
        m_columns.emplace(key, column);
    return column;
}

const PlainRows::Cell* PlainRows::count(const Row& row) {
    const Cell* counter = nullptr;
    StepKey best = StepKey::None;
    double epoch = m_counting.epoch;
    for (const Cell& cell : row) {
        const StepKey key = cell.notes.column.step;
        epoch = key == StepKey::Epoch ? cell.number.value_or(epoch) : epoch;
        if (key < best && cell.number && asStep(*cell.number)) {
            counter = &cell;
            best = key;
        }
    }
    if (!counter || best > m_counting.key) // An evaluation that names only its epoch is of the latest step.
        return counter;
    const auto written = qint64(counter->number.value_or(0));
    const qint64 before = m_counting.step.value_or(0);
    if (best == m_counting.key && best != StepKey::Epoch && written + m_counting.shift < before) {
        const bool beginsEpoch = epoch > m_counting.epoch && before < 1'000'000'000'000;
        m_counting.shift = beginsEpoch                 ? before + (written == 0 ? 1 : 0)
                           : epoch == m_counting.epoch ? m_counting.shift
                                                       : 0;
    }
    m_counting = {best, written + m_counting.shift, m_counting.shift, epoch};
    return counter;
}

TagPoints& PlainRows::trackOf(Cell& cell, std::string_view prefix, const Cell* name) {
    CellNotes& notes = cell.notes;
    const bool isNamed = name && notes.column.role == Role::Value;
    if (notes.track && !isNamed && notes.trackPrefix == prefix)
        return *notes.track;
    const std::string& key = isNamed ? name->text : cell.key;
    const bool isPrefixed = !prefix.empty() && notes.column.step == StepKey::None && !contains(key, "val") &&
                            !contains(key, "test") && !key.starts_with("train");
    TagPoints& track = m_launch.points.track(isPrefixed ? std::string(prefix) + key : key);
    notes.track = isNamed ? nullptr : &track;
    notes.trackPrefix = prefix;
    return track;
}

bool PlainRows::add(Row& row) {
    for (Cell& cell : row) {
        if (!std::exchange(cell.notes.hasColumn, true))
            cell.notes.column = columnOf(cell.key);
    }
    const Cell* counter = count(row);
    if (!counter)
        return false;
    double seconds = 0;
    std::string_view prefix = m_tagPrefix;
    const Cell* name = nullptr;
    for (const Cell& cell : row) {
        const Role role = cell.notes.column.role;
        if (role == Role::Time)
            seconds = qMax(seconds, secondsInCell(cell));
        else if (role == Role::Split && prefix.empty())
            prefix = prefixOfSplit(cell.text);
        else if (role == Role::Name && !cell.text.empty())
            name = &cell;
    }
    for (Cell& cell : row) {
        const Column column = cell.notes.column;
        const bool isStep = &cell == counter && column.step == m_counting.key;
        if (!cell.number || isStep || cell.key.empty() ||
            (column.role == Role::Time && (secondsInCell(cell) > 0 || normalisedKey(cell.key) != "time")))
            continue;
        trackOf(cell, prefix, name).add(m_counting.step.value_or(0), *cell.number, seconds);
    }
    return true;
}

Records PlainRows::records(const FileInfo& file, Row unfinished) {
    PlainRows last(m_tagPrefix);
    last.m_counting = m_counting;
    last.add(unfinished);
    if (last.isEmpty())
        return {};
    Records records = m_launch.records(file);
    Launch& launch = records.launches.back();
    const bool goesOn = last.m_counting.step >= m_counting.step; // Else its step may have been cut short.
    for (auto& [tag, track] : last.m_launch.points.tracks()) {
        if (goesOn)
            launch.points.back().curves[fromUtf8(tag)].continueWith(track.points());
    }
    launch.progress.step = (goesOn ? last.m_counting : m_counting).step;
    return records;
}

} // namespace tw
