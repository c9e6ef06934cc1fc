#pragma once

#include "formats/console/bar.h"
#include "formats/console/printed/boxed_figures.h"
#include "formats/console/printed/line_scanner.h"
#include "formats/console/printed/table_rows.h"

namespace tw::printed {

/// Reads the counters, figures, rank and time of each row of a log: a line, a row of a table, or a progress bar.
class LineReader {
public:
    /// `isUnfinished` says that the line's end has not been written yet.
    [[nodiscard]] std::optional<Line> read(std::string_view text, bool isUnfinished);
    /// Nothing if the bar shows no figures.
    [[nodiscard]] std::optional<Line> read(std::string_view text, const Bar& bar);

    [[nodiscard]] bool hasSeenTable() const { return m_table.hasHeader() || m_box.hasSeenBox(); }
    [[nodiscard]] LineScanner& scanner() { return m_scanner; }

private:
    /// The Unix time of a logger's prefix, which is taken to be in this machine's time zone, or 0.
    [[nodiscard]] double timeOf(std::string_view text);

    LineScanner m_scanner;
    TableRows m_table;
    BoxedFigures m_box;
    std::pair<std::string, double> m_minute; ///< The last date and minute that a line had, and its Unix time.
    std::string m_lastNumber;                ///< The number that ended the last line with figures.
};

/// How far the bar has come.
[[nodiscard]] Count countOf(const Bar& bar);

} // namespace tw::printed
