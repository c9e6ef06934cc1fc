#include "base/code_pages.h"

#include <clocale>
#include <cstdlib>
#include <map>

namespace tw {

std::optional<QString> decodeCodePage(std::string_view bytes, std::string_view encoding) {
    static const auto& locales = *new std::map<std::string_view, _locale_t>{
        {"GB18030", ::_create_locale(LC_CTYPE, ".936")},       {"BIG5", ::_create_locale(LC_CTYPE, ".950")},
        {"SHIFT_JIS", ::_create_locale(LC_CTYPE, ".932")},     {"UHC", ::_create_locale(LC_CTYPE, ".949")},
        {"WINDOWS-1250", ::_create_locale(LC_CTYPE, ".1250")}, {"WINDOWS-1251", ::_create_locale(LC_CTYPE, ".1251")},
        {"WINDOWS-1252", ::_create_locale(LC_CTYPE, ".1252")}};
    // A short line of Western text gets the name of any of the ISO encodings.
    const auto found = locales.find(encoding.starts_with("ISO-8859") ? "WINDOWS-1252" : encoding);
    if (found == locales.end() || !found->second)
        return std::nullopt;
    QString text;
    while (!bytes.empty()) {
        wchar_t character = 0;
        const int length = ::_mbtowc_l(&character, bytes.data(), bytes.size(), found->second);
        text += length < 0 ? QChar(QChar::ReplacementCharacter) : QChar(character);
        bytes.remove_prefix(size_t(qMax(1, length)));
    }
    return text;
}

} // namespace tw
