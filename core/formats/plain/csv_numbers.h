#pragma once

#include <QString>

#include <optional>

namespace tw {

/// Reads the numbers of one CSV file, which a spreadsheet may have written in the way of any country.
/// `1,234` and `1.234` can mean two things. The numbers that can mean only one show the file's decimal mark.
class CsvNumbers {
public:
    explicit CsvNumbers(char delimiter = ',') : m_delimiter(delimiter) {}

    /// Nothing for a text.
    [[nodiscard]] std::optional<double> read(std::string_view cell);
    [[nodiscard]] bool knowsDecimalMark() const { return m_hasDecimalPoint || m_hasDecimalComma; }
    /// True if a number with two meanings was read before the decimal mark was known.
    [[nodiscard]] bool hasGuessed() const { return m_hasGuessed; }
    /// The first such number for which the file's delimiter did not suggest the guess. Empty if there was none.
    [[nodiscard]] const QString& doubtfulNumber() const { return m_doubtful; }
    void forgetGuesses() {
        m_hasGuessed = false;
        m_doubtful.clear();
    }

private:
    char m_delimiter;
    // A spreadsheet leaves alone what it takes for text, so a file can have both.
    bool m_hasDecimalPoint = false;
    bool m_hasDecimalComma = false;
    bool m_hasGuessed = false;
    QString m_doubtful;
};

} // namespace tw
