#pragma once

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
    bool takeObject(std::string_view text) override;

    PlainRows m_rows;
    qint64 m_objects = 0;
};

} // namespace tw
