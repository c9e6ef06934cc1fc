#pragma once

#include "base/json_row.h"
#include "formats/common/json_lines.h"
#include "formats/plain/plain_rows.h"

namespace tw {

/// Reads a script's own metrics, written as one JSON object a line.
class PlainJsonLines : public JsonLines {
public:
    explicit PlainJsonLines(std::string tagPrefix = {}) : m_rows(std::move(tagPrefix)) {}

    [[nodiscard]] Records records(const FileInfo& file) override { return m_rows.records(file); }
    [[nodiscard]] Problems problemsOf(const QString& path) const override;
    bool skipTo(qint64 offset) override;

private:
    /// The cells of the rows of one shape. Each row only changes their values.
    struct Plan {
        PlainRows::Row cells;
        std::vector<size_t> fields; ///< For each cell.
        bool hasSettings = false;
    };

    bool takeObject(std::string_view text) override;
    /// Adds the members of the row, or of an object in it.
    void addCells(Plan& plan, const std::string& prefix, std::optional<size_t> object) const;

    JsonRow m_row;
    PlansByShape<Plan> m_plans;
    PlainRows m_rows;
    qint64 m_objects = 0;
};

} // namespace tw
