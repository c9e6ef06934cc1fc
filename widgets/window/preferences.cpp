#include "window/preferences.h"

#include "text/literals.h"

#include <QFile>
#include <QSettings>
#include <QStandardPaths>

namespace tw {
namespace {

constexpr int kVersion = 1;

} // namespace

QString Preferences::defaultPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/trainwatch/settings.ini"_L1;
}

Preferences Preferences::load(const QString& path) {
    const QSettings file(path, QSettings::IniFormat);
    Preferences preferences;
    preferences.language = parseLanguage(file.value("language").toString());
    preferences.theme = parseTheme(file.value("theme").toString()).value_or(ThemeChoice::System);
    bool isNumber = false;
    if (const double weight = file.value("smoothing").toDouble(&isNumber); isNumber && weight >= 0 && weight < 1)
        preferences.smoothing = weight;
    preferences.showsOtherUsers = file.value("other_users").toBool();
    preferences.tensorBoardProgram = file.value("tensorboard").toString();
    preferences.windowGeometry = file.value("window/geometry").toByteArray();
    preferences.sideSplit = file.value("window/side_split").toByteArray();
    preferences.logSplit = file.value("window/log_split").toByteArray();
    return preferences;
}

bool Preferences::save(const QString& path) const {
    QSettings file(path, QSettings::IniFormat);
    file.setValue("version", qMax(kVersion, file.value("version").toInt()));
    if (language)
        file.setValue("language", languageCode(*language));
    file.setValue("theme", themeCode(theme));
    file.setValue("smoothing", smoothing);
    file.setValue("other_users", showsOtherUsers);
    file.setValue("tensorboard", tensorBoardProgram);
    file.setValue("window/geometry", windowGeometry);
    file.setValue("window/side_split", sideSplit);
    file.setValue("window/log_split", logSplit);
    file.sync();
    return file.status() == QSettings::NoError && QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
}

} // namespace tw
