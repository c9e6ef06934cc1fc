#include "formats/plain/csv_numbers.h"

#include "base/literals.h"
#include "base/printed_values.h"

#include <QLocale>
#include <QRegularExpression>

namespace tw {
namespace {

std::optional<double> numberWithMark(const QString& text, char decimalMark) {
    static const QLocale point(QLocale::English, QLocale::UnitedStates);
    static const QLocale comma(QLocale::German, QLocale::Germany);
    static const QRegularExpression leadingZero(u"^[-+]?0[.,]"_s);
    if (!text.contains(QLatin1Char(decimalMark)) && leadingZero.match(text).hasMatch()) // `0,123` has no thousands.
        return std::nullopt;
    bool isValid = false;
    const double number = (decimalMark == '.' ? point : comma).toDouble(text, &isValid);
    return isValid ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<double> CsvNumbers::read(std::string_view cell) {
    if (const auto plain = printedNumber(cell); plain && (m_hasDecimalPoint || !contains(cell, ".")))
        return plain;
    // A script that writes a tensor or a NumPy number leaves its type around the value.
    static const QRegularExpression wrapped(
        uR"(^(?:tensor|array|tf\.Tensor|np\.\w+)\((?|\[([^,\s\]]+)\]|([^,\s)\[]+))[,)])"_s);
    if (const auto match = wrapped.match(fromUtf8(cell)); match.hasMatch())
        return printedNumber(match.captured(1).toStdString());
    // Blanks and apostrophes between digits group thousands. One in front makes a spreadsheet keep a cell as it is.
    static const QRegularExpression decoration(uR"(^'|(?<=\d)[ '\x{2019}](?=\d{3}|%))"_s);
    static const QRegularExpression accountantsMinus(uR"(^\((\d.*)\)$|^(\d.*)-$)"_s);
    QString text = fromUtf8(cell).normalized(QString::NormalizationForm_KC).trimmed();
    text.remove(decoration).replace(u'\u2212', u'-').replace(accountantsMinus, u"-\\1\\2"_s);
    const double divisor = text.endsWith(u'%') ? 100 : 1;
    text.chop(divisor > 1 ? 1 : 0);
    const std::optional<double> withPoint = numberWithMark(text, '.');
    const std::optional<double> withComma = numberWithMark(text, ',');
    if (!withPoint && !withComma)
        return std::nullopt;
    if (!withPoint || !withComma) {
        (withPoint ? m_hasDecimalPoint : m_hasDecimalComma) = true;
        return withPoint.value_or(withComma.value_or(0)) / divisor;
    }
    const bool hasComma = text.contains(u',');
    bool isDecimal = hasComma ? m_hasDecimalComma : m_hasDecimalPoint;
    if (!knowsDecimalMark() && *withPoint != *withComma) {
        isDecimal = !hasComma || m_delimiter != ',';
        m_hasGuessed = true;
        if (m_doubtful.isEmpty() && hasComma != (m_delimiter == ';'))
            m_doubtful = text;
    }
    return (hasComma == isDecimal ? *withComma : *withPoint) / divisor;
}

} // namespace tw
