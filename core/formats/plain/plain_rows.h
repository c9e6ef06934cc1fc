#pragma once

#include "formats/common/logged_launch.h"
#include "formats/common/step_keys.h"

namespace tw {

/// Turns the rows of a script's own file of metrics into points. docs/reference/loggers.md has the rules.
class PlainRows {
    enum class Role : quint8 { Figure, Time, Split, Name, Value };
    struct Column {
        StepKey step = StepKey::None;
        Role role = Role::Figure;
    };
    /// What add() has worked out for a cell. A caller that uses a row again, with other values, spares it that work.
    struct CellNotes {
        bool hasColumn = false;
        Column column;
        TagPoints* track = nullptr;
        std::string_view trackPrefix; ///< The prefix of the row for which `track` was found.
    };

public:
    struct Cell {
        std::string key;
        std::optional<double> number;
        std::string text = {}; ///< If it is no number.
        CellNotes notes = {};
    };
    using Row = std::vector<Cell>;

    /// `tagPrefix` is `eval/` for a file of evaluations.
    explicit PlainRows(std::string tagPrefix) : m_tagPrefix(std::move(tagPrefix)) {}

    /// Returns false for a row that has no step, which is left out.
    bool add(Row& row);
    [[nodiscard]] std::optional<qint64> step() const { return m_counting.step; }
    [[nodiscard]] bool isEmpty() const { return !m_counting.step; }
    [[nodiscard]] LoggedLaunch& launch() { return m_launch; }
    [[nodiscard]] const LoggedLaunch& launch() const { return m_launch; }
    /// `unfinished` is a last row that may still change. It is shown, but not kept.
    [[nodiscard]] Records records(const FileInfo& file, Row unfinished = {});

private:
    /// What the rows so far say of how steps are counted.
    struct Counting {
        StepKey key = StepKey::None; ///< The best that a row has had.
        std::optional<qint64> step = {};
        qint64 shift = 0; ///< Added to steps that begin again with each epoch.
        double epoch = 0;
    };

    [[nodiscard]] Column columnOf(const std::string& key);
    /// `name` is the cell that names the row's value, or null.
    [[nodiscard]] TagPoints& trackOf(Cell& cell, std::string_view prefix, const Cell* name);
    /// Moves on to the row's step. Gives the cell that has it, or null.
    const Cell* count(const Row& row);

    std::string m_tagPrefix;
    LoggedLaunch m_launch;
    std::map<std::string, Column> m_columns;
    Counting m_counting;
};

} // namespace tw
