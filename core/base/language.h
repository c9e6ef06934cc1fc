#pragma once

#include <QCoreApplication>

#include <optional>

namespace tw {

/// The translation context of the texts that belong to no class: `Tr::tr("Running")`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)
};

enum class Language : quint8 { English, Chinese };

/// `en` or `zh`, as on the command line and in the settings.
[[nodiscard]] QString languageCode(Language language);
[[nodiscard]] std::optional<Language> parseLanguage(const QString& code);
[[nodiscard]] Language systemLanguage();

/// Replaces the application's translators, Qt's own included. Widgets then get a LanguageChange event.
void setLanguage(Language language);
[[nodiscard]] Language currentLanguage();

} // namespace tw
