#include "formats/console/printed/line_tokens.h"

#include "base/literals.h"
#include "base/printed_values.h"
#include "formats/console/bar_text.h"

#include <string>

namespace tw::printed {
namespace {

using bar_text::isDigit;

/// The most digits of a count. It keeps every sum and product of counts that is made of them well inside a double.
constexpr size_t kMostCountDigits = 15;

char charAt(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }

bool isAsciiLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The length of the letter at that place, or 0. The UTF-8 of symbols, emoji and CJK punctuation is no letter.
size_t letterLengthAt(std::string_view text, size_t at) {
    const auto lead = quint8(charAt(text, at));
    if (lead < 0x80)
        return isAsciiLetter(char(lead)) || lead == '_' ? 1 : 0;
    return std::min<size_t>(lead >= 0xC3 && lead <= 0xDF ? 2 : lead >= 0xE4 && lead <= 0xED ? 3 : 0, text.size() - at);
}

size_t endOfDigits(std::string_view text, size_t at) {
    while (isDigit(charAt(text, at)))
        ++at;
    return at;
}

size_t endOfBlanks(std::string_view text, size_t at) { return std::min(text.find_first_not_of(' ', at), text.size()); }

size_t endOfGroupedDigits(std::string_view text, size_t start) {
    size_t end = endOfDigits(text, start);
    if (end - start > 3 || charAt(text, start) == '0')
        return end;
    while (end > start && charAt(text, end) == ',' && endOfDigits(text, end + 1) == end + 4)
        end += 4;
    return end;
}

std::optional<double> valueOfDigits(std::string_view digits) {
    if (!contains(digits, ","))
        return printedNumber(digits);
    std::string plain(digits);
    std::erase(plain, ',');
    return printedNumber(plain);
}

/// True if the digits that end here go on as a clock time, a date or a version.
bool goesOnAsNoNumber(std::string_view text, size_t end, bool isWhole) {
    const char sign = charAt(text, end);
    const size_t next = endOfDigits(text, end + 1);
    if (next == end + 1)
        return false;
    return sign == '.' || (isWhole && sign == '-') ||
           (isWhole && sign == ':' && end <= 4 && next == end + 3 && charAt(text, next) != '/');
}

/// Reads `/500` or ` of 500` at `number.length`.
void addTotal(std::string_view text, Number& number) {
    const size_t sign = endOfBlanks(text, number.length);
    const size_t signLength = charAt(text, sign) == '/' ? 1 : text.substr(sign).starts_with("of ") ? 2 : 0;
    const size_t start = endOfBlanks(text, sign + signLength);
    const size_t end = endOfGroupedDigits(text, start);
    if (signLength == 0 || end == start || end - start > kMostCountDigits)
        return;
    const bool precedesClock = charAt(text, end) == ' ' && charAt(text, end + 3) == ':' &&
                               charAt(text, end + 6) == ':' && endOfDigits(text, end + 1) == end + 3;
    if (precedesClock || (charAt(text, end) == '/' && isDigit(charAt(text, end + 1)))) // A date.
        number.value.reset();
    number.total = qint64(valueOfDigits(text.substr(start, end - start)).value_or(0));
    number.length = end;
}

} // namespace

Number numberAt(std::string_view text, bool mayGroup) {
    const size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    if (!isDigit(charAt(text, start)))
        return {};
    const size_t wholeEnd = mayGroup ? endOfGroupedDigits(text, start) : endOfDigits(text, start);
    size_t end = wholeEnd;
    if (charAt(text, end) == '.' && (isDigit(charAt(text, end + 1)) || charAt(text, end + 1) == ','))
        end = endOfDigits(text, end + 1);
    if (charAt(text, end) == 'e' || charAt(text, end) == 'E') {
        const size_t exponent = end + (charAt(text, end + 1) == '-' || charAt(text, end + 1) == '+' ? 2 : 1);
        end = isDigit(charAt(text, exponent)) ? endOfDigits(text, exponent) : end;
    }
    const size_t plus = text.starts_with('+') ? 1 : 0;
    Number number;
    number.length = end;
    number.value = valueOfDigits(text.substr(plus, end - plus));
    number.isWhole = end == wholeEnd && start == 0 && end <= kMostCountDigits;
    if (goesOnAsNoNumber(text, end, end == wholeEnd))
        number.value.reset();
    else if (number.isWhole)
        addTotal(text, number);
    if (!number.value) {
        while (contains("0123456789:.,-/T", text.substr(number.length, 1)) && number.length < text.size())
            ++number.length;
        return number;
    }
    number.unit = text.substr(number.length, wordLengthAt(text.substr(number.length)));
    number.length += number.unit.size();
    return number;
}

size_t wordLengthAt(std::string_view text) {
    size_t end = 0;
    while (true) {
        const char c = charAt(text, end);
        const char next = charAt(text, end + 1);
        const bool joins = c == '/' || c == '.' || c == '@' || c == '-';
        // The number in `loss-0.5` is a value.
        const bool joinsDigits =
            joins && isDigit(next) && (c != '-' || charAt(text, endOfDigits(text, end + 1)) != '.');
        const bool followsAscii = end > 0 && quint8(text[end - 1]) < 0x80; // Chinese has no blank before a number.
        if (const size_t letter = letterLengthAt(text, end))
            end += letter;
        else if (end > 0 &&
                 ((isDigit(c) && followsAscii) || joinsDigits || (joins && letterLengthAt(text, end + 1) > 0)))
            ++end;
        else
            return end;
    }
}

size_t qualifierLengthAt(std::string_view text) {
    constexpr size_t kLongestQualifier = 26;
    const size_t open = text.starts_with(' ') ? 1 : 0;
    if (charAt(text, open) != '(')
        return 0;
    const size_t close = text.substr(0, kLongestQualifier).find_first_of("():=,", open + 1);
    if (close == std::string_view::npos || text[close] != ')')
        return 0;
    const char next = charAt(text, endOfBlanks(text, close + 1));
    const bool precedesNumber = !isDigit(text[open + 1]) && (isDigit(next) || next == '[');
    return next == ':' || next == '=' || next == '\'' || next == '"' || precedesNumber ? close + 1 : 0;
}

} // namespace tw::printed
