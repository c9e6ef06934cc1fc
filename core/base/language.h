#pragma once

#include <QString>

#include <optional>

namespace tw {

enum class Language : quint8 { English, Chinese };

/// `en` or `zh`, as on the command line and in the settings.
[[nodiscard]] QString languageCode(Language language);
[[nodiscard]] std::optional<Language> parseLanguage(const QString& code);
[[nodiscard]] Language systemLanguage();

/// Replaces the application's translators, Qt's own included. Widgets then get a LanguageChange event.
void setLanguage(Language language);
[[nodiscard]] Language currentLanguage();

} // namespace tw
