#include "base/language.h"

#include "base/literals.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace tw {
namespace {

constexpr auto kOurs = "trainwatchTranslator"_L1;
Language chosenLanguage = Language::English;

void install(const QString& name, const QString& folder) {
    auto* translator = new QTranslator(QCoreApplication::instance());
    translator->setObjectName(kOurs);
    if (translator->load(name, folder))
        QCoreApplication::installTranslator(translator);
}

} // namespace

QString languageCode(Language language) { return language == Language::Chinese ? u"zh"_s : u"en"_s; }

std::optional<Language> parseLanguage(const QString& code) {
    for (const Language language : {Language::English, Language::Chinese}) {
        if (code == languageCode(language))
            return language;
    }
    return std::nullopt;
}

Language systemLanguage() {
    for (const QString& preferred : QLocale::system().uiLanguages()) {
        if (const auto language = parseLanguage(preferred.left(2)))
            return *language;
    }
    return Language::English;
}

void setLanguage(Language language) {
    chosenLanguage = language;
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>(kOurs, Qt::FindDirectChildrenOnly));
    if (language == Language::Chinese)
        install(u"qtbase_zh_CN"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    install(language == Language::Chinese ? u"trainwatch_zh_CN"_s : u"trainwatch_en"_s, u":/i18n"_s);
}

Language currentLanguage() { return chosenLanguage; }

} // namespace tw
