#include "engine/settings_file.h"

#include "base/literals.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QUuid>

#include <cerrno>
#include <cstring>

namespace tw {

constexpr int kSettingsVersion = 1;

std::optional<Problem> problemWithSettingsFile(const QString& path) {
    const auto bytes = readStored(path, 16 * kMiB);
    if (!bytes)
        return bytes.problem().kind == Problem::Missing ? std::nullopt : std::optional(bytes.problem());
    static const QRegularExpression wellFormed(uR"(\A(\[.*\]|[;#].*|[^=]+=.*)?\z)"_s);
    const QStringList lines = QString::fromUtf8(*bytes).split(u'\n');
    for (qsizetype number = 0; number < lines.size(); ++number) {
        const bool isContinued = number > 0 && lines[number - 1].trimmed().endsWith(u'\\');
        if (lines[number].contains(QChar(0)) || !(isContinued || wellFormed.match(lines[number].trimmed()).hasMatch()))
            return Problem{Problem::BadSyntax, path,
                           QCoreApplication::translate("Preferences", "line %1").arg(number + 1)};
    }
    if (QSettings(path, QSettings::IniFormat).value("version").toInt() > kSettingsVersion)
        return Problem{Problem::StoreNewer, path};
    return std::nullopt;
}

QString settingsPath() { return configPath(u"settings.ini"_s); }

std::optional<QStringList> rememberedHosts(const QString& path) {
    const std::optional<Problem> problem = problemWithSettingsFile(path);
    if (problem && problem->kind != Problem::BadSyntax && problem->kind != Problem::StoreNewer)
        return std::nullopt;
    QStringList names = QSettings(path, QSettings::IniFormat).value("hosts").toStringList();
    names.removeAll(QString());
    return names;
}

SaveOutcome updateSettingsFile(const QString& path, const std::function<void(QSettings&, bool isNew)>& edit) {
    const StoreLock lock(path);
    const std::optional<Problem> found = problemWithSettingsFile(path);
    if (found && found->kind != Problem::BadSyntax)
        return {false, found};
    // QSettings does not notice when a full disk cuts a write short, so it writes to a temporary copy.
    const QString draft = path + u'.' + QUuid::createUuid().toString(QUuid::Id128);
    const auto tidy = qScopeGuard([&] { QFile::remove(draft); });
    if (const auto failure = replaceStored(draft, found ? QByteArray() : readStored(path, 16 * kMiB).valueOr({})))
        return {false, Problem{failure->kind, path, failure->detail}};
    QSettings file(draft, QSettings::IniFormat);
    file.setValue("version", kSettingsVersion);
    edit(file, found.has_value());
    file.sync();
    const QByteArray bytes = readStored(draft, 16 * kMiB).valueOr({});
    if (file.status() != QSettings::NoError || !bytes.endsWith('\n'))
        return {false, Problem{Problem::NotWritten, path, QString::fromLocal8Bit(std::strerror(ENOSPC))}};
    return saveStored(path, found, bytes);
}

} // namespace tw
