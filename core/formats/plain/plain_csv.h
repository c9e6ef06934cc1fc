#pragma once

#include "formats/common/line_parser.h"
#include "formats/plain/csv_numbers.h"
#include "formats/plain/plain_rows.h"

#include <set>

namespace tw {

/// Reads Lightning's `metrics.csv` and a script's own CSV, also after a spreadsheet has saved them.
class PlainCsv : public LineParser {
public:
    /// For a file that the user has named, rows that have a loss but no step are numbered. If it has neither, that is
    /// reported.
    explicit PlainCsv(const std::string& tagPrefix = {}, bool isNamed = false)
        : m_tagPrefix(tagPrefix), m_isNamed(isNamed) {}

    [[nodiscard]] Records records(const FileInfo& file) override;
    [[nodiscard]] Problems problemsOf(const QString& path) const override;
    bool skipTo(qint64 offset) override;

private:
    using Cells = std::vector<std::string>;

    bool takeLine(std::string_view line) override;
    void findHeader(std::string_view line);
    /// `isNew` is false for a row that is read again.
    bool takeCells(const Cells& cells, bool isNew);
    void noteTextAmongNumbers(const PlainRows::Row& row);
    [[nodiscard]] bool isHeader(const Cells& cells) const;
    [[nodiscard]] PlainRows::Row rowOf(const Cells& cells, CsvNumbers& numbers) const;

    std::string m_tagPrefix;
    bool m_isNamed;
    char m_delimiter = ',';
    Cells m_header;
    bool m_numbersRows = false;
    std::string m_openRow; ///< The lines so far of a row that has a line break between quotes.
    CsvNumbers m_numbers;
    qint64 m_doubtfulLine = 0;
    std::set<std::string> m_numericColumns;
    BadPlaces m_badCells;
    std::vector<Cells> m_firstRows; ///< With the header. Kept to be read again once the decimal mark is known.
    std::unique_ptr<PlainRows> m_rows = std::make_unique<PlainRows>(m_tagPrefix);
};

} // namespace tw
