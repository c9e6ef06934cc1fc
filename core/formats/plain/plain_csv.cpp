#include "formats/plain/plain_csv.h"

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/printed_values.h"

#include <csv.h>

namespace tw {
namespace {

constexpr qint64 kLastHeaderLine = 50;
constexpr qsizetype kMostLinesInRow = 200;
constexpr size_t kMostKeptRows = 1000;

/// The cells of one row, in UTF-8. Nothing if the text ends between quotes.
std::optional<std::vector<std::string>> splitCsvRow(std::string_view text, char delimiter) {
    struct Found {
        std::vector<std::string> cells;
        bool isWhole = false;
    } found;
    const auto addCell = [](void* bytes, size_t size, void* into) {
        static_cast<Found*>(into)->cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
    };
    const auto endRow = [](int /*terminator*/, void* into) { static_cast<Found*>(into)->isWhole = true; };
    const QByteArray line = fileToUtf8(text) + '\n';
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, quint8(delimiter));
    csv_parse(&parser, line.constData(), size_t(line.size()), addCell, endRow, &found);
    csv_free(&parser);
    return found.isWhole ? std::optional(std::move(found.cells)) : std::nullopt;
}

bool namesStep(const std::string& cell) { return stepKeyOf(cell) != StepKey::None; }

} // namespace

bool PlainCsv::isHeader(const Cells& cells) const {
    const auto namesLoss = [](const std::string& cell) { return normalisedKey(cell).ends_with("loss"); };
    return std::ranges::none_of(cells, [](const std::string& cell) { return printedNumber(cell).has_value(); }) &&
           std::ssize(cells) - std::ranges::count(cells, std::string()) > 1 &&
           (std::ranges::any_of(cells, namesStep) ||
            (m_isNamed && lineNumber() == 1 && std::ranges::any_of(cells, namesLoss)));
}

void PlainCsv::findHeader(std::string_view line) {
    for (const char delimiter : {',', ';', '\t', '|'}) {
        if (const auto cells = splitCsvRow(line, delimiter);
            cells && isHeader(*cells) && cells->size() > m_header.size()) {
            m_header = *cells;
            m_numbersRows = std::ranges::none_of(m_header, namesStep);
            m_delimiter = delimiter;
            m_numbers = CsvNumbers(delimiter);
            m_firstRows = {m_header};
        }
    }
}

PlainRows::Row PlainCsv::rowOf(const Cells& cells, CsvNumbers& numbers) const {
    PlainRows::Row row;
    for (size_t index = 0; index < qMin(cells.size(), m_header.size()); ++index) {
        if (!cells[index].empty())
            row.push_back({m_header[index], numbers.read(cells[index]), cells[index]});
    }
    if (m_numbersRows && !row.empty())
        row.push_back({"step", double(m_rows->step().value_or(0) + 1)});
    return row;
}

void PlainCsv::noteTextAmongNumbers(const PlainRows::Row& row) {
    static const std::set<std::string> noValue{"", "-", "--", "none", "null", "na", "n/a", "#n/a", "<na>"};
    for (const PlainRows::Cell& cell : row) {
        if (cell.number && m_numericColumns.size() < FilePoints::kMostTags)
            m_numericColumns.insert(cell.key);
        else if (!cell.number && m_numericColumns.contains(cell.key) &&
                 !noValue.contains(toBytes(cell.text).trimmed().toLower().toStdString()))
            m_badCells.add(lineNumber());
    }
}

bool PlainCsv::takeCells(const Cells& cells, bool isNew) {
    if (isHeader(cells)) { // A resumed script has appended its own.
        m_header = cells;
        m_numbersRows = false;
        return true;
    }
    const auto extra = std::span(cells).subspan(qMin(cells.size(), m_header.size()));
    if (!std::ranges::all_of(
            extra, [](const std::string& cell) { return cell.empty(); })) // Its cells may stand under the wrong names.
        return false;
    PlainRows::Row row = rowOf(cells, m_numbers);
    const bool isRead = m_rows->add(row);
    if (isRead && isNew)
        noteTextAmongNumbers(row);
    return isRead || row.empty();
}

bool PlainCsv::takeLine(std::string_view line) {
    if (m_header.empty()) {
        if (lineNumber() <= kLastHeaderLine)
            findHeader(line);
        return true;
    }
    const std::optional<Cells> cells = splitCsvRow(m_openRow.append(line), m_delimiter);
    if (!cells && std::ranges::count(m_openRow, '\n') < kMostLinesInRow && m_openRow.size() < kLongestLine) {
        m_openRow += '\n';
        return true;
    }
    m_openRow.clear();
    if (!cells)
        return false;
    const bool isRead = takeCells(*cells, true);
    if (m_doubtfulLine == 0 && !m_numbers.doubtfulNumber().isEmpty())
        m_doubtfulLine = lineNumber();
    if (m_firstRows.empty())
        return isRead;
    m_firstRows.push_back(*cells);
    if (m_numbers.knowsDecimalMark() && m_numbers.hasGuessed()) {
        m_numbers.forgetGuesses();
        m_rows = std::make_unique<PlainRows>(m_tagPrefix);
        m_header = m_firstRows.front();
        for (const Cells& earlier : std::span(m_firstRows).subspan(1))
            takeCells(earlier, false);
    }
    if (m_numbers.knowsDecimalMark() || m_firstRows.size() > kMostKeptRows)
        m_firstRows = {};
    return isRead;
}

bool PlainCsv::skipTo(qint64 offset) {
    if (m_numbersRows || !LineParser::skipTo(offset))
        return false;
    m_openRow.clear();
    m_rows->launch().points.noteSkip();
    return true;
}

Records PlainCsv::records(const FileInfo& file) {
    // Spreadsheets and editors leave out the last line end.
    const Cells last = splitCsvRow(m_openRow + std::string(unfinishedLine()), m_delimiter).value_or(Cells());
    CsvNumbers numbers = m_numbers;
    return m_rows->records(file, last.size() == m_header.size() ? rowOf(last, numbers) : PlainRows::Row());
}

Problems PlainCsv::problemsOf(const QString& path) const {
    if (m_header.empty())
        return m_isNamed && position() > 0 ? Problems{{Problem::NoSteps, path}} : Problems();
    Problems problems =
        LineParser::problemsOf(path) + m_rows->launch().problemsOf(path) + m_badCells.as(Problem::BadCells, path);
    if (!m_numbers.doubtfulNumber().isEmpty())
        problems += {Problem::DoubtfulNumber, path, m_numbers.doubtfulNumber(), m_doubtfulLine};
    return problems;
}

} // namespace tw
