#include "base/parse_double.h"

#include <QByteArrayView>

#include <limits>

namespace tw {

std::optional<double> parseDoubleWithQt(std::string_view text) {
    const bool isNegative = text.starts_with('-');
    const double sign = isNegative ? -1 : 1;
    text.remove_prefix(isNegative ? 1 : 0);
    const QByteArrayView word(text.data(), qsizetype(text.size()));
    const auto isOfMantissa = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    // Qt would also accept blanks around the number, and another sign.
    if (!word.isEmpty() && isOfMantissa(word.front()) && isOfMantissa(word.back())) {
        bool isValid = false;
        const double value = word.toDouble(&isValid);
        return isValid ? std::optional(sign * value) : std::nullopt;
    }
    if (word.compare("nan", Qt::CaseInsensitive) == 0)
        return std::numeric_limits<double>::quiet_NaN();
    if (word.compare("inf", Qt::CaseInsensitive) == 0 || word.compare("infinity", Qt::CaseInsensitive) == 0)
        return sign * std::numeric_limits<double>::infinity();
    return std::nullopt;
}

} // namespace tw
