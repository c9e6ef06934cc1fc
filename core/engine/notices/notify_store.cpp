#include "engine/notices/notify_store.h"

#include "base/encoding.h"
#include "hosts/local/stored_file.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>

namespace tw {
namespace {

struct NotifyStoreText {
    Q_DECLARE_TR_FUNCTIONS(NotifyStoreText)
};

constexpr int kNotifyStoreVersion = 1;

/// The file may be written by hand, so a value of the wrong type is reported, not taken for a missing one.
class NotifyFields {
public:
    QJsonValue take(const QJsonObject& object, QLatin1StringView key, QJsonValue::Type type, bool isNeeded = false) {
        QJsonValue value = object[key];
        if (value.type() != type && (isNeeded || !(value.isUndefined() || value.isNull())) && firstBad.isEmpty())
            firstBad = key;
        return value;
    }

    QString firstBad;
};

NotifySettings toNotifySettings(const QJsonObject& root, NotifyFields& fields) {
    NotifySettings settings{fields.take(root, "desktop"_L1, QJsonValue::Bool).toBool(true)};
    const QJsonArray entries = fields.take(root, "webhooks"_L1, QJsonValue::Array).toArray();
    for (const auto& entry : entries) {
        const QJsonObject object = entry.toObject();
        const Webhook hook{fields.take(object, "url"_L1, QJsonValue::String, true).toString(),
                           fields.take(object, "secret"_L1, QJsonValue::String).toString(),
                           fields.take(object, "service"_L1, QJsonValue::String).toString()};
        if (!hook.url.isEmpty())
            settings.webhooks += hook;
    }
    return settings;
}

QByteArray toNotifyDocument(const NotifySettings& settings) {
    QJsonArray hooks;
    for (const Webhook& hook : settings.webhooks) {
        QJsonObject object{{u"url"_s, hook.url}};
        if (!hook.secret.isEmpty())
            object["secret"_L1] = hook.secret;
        if (!hook.service.isEmpty())
            object["service"_L1] = hook.service;
        hooks.append(object);
    }
    return QJsonDocument(
               {{u"version"_s, kNotifyStoreVersion}, {u"desktop"_s, settings.showsOnDesktop}, {u"webhooks"_s, hooks}})
        .toJson();
}

} // namespace

QString NotifyStore::defaultPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
           "/trainwatch/notifications.json"_L1;
}

NotifyStore::Loaded NotifyStore::load() const {
    const auto bytes = readStored(m_path, kMiB);
    if (!bytes)
        return bytes.problem().kind == Problem::Missing ? Loaded() : Loaded{{}, bytes.problem()};
    QJsonParseError error{};
    const QJsonObject root = QJsonDocument::fromJson(fileToUtf8(view(*bytes)), &error).object();
    if (error.error != QJsonParseError::NoError)
        return {{}, Problem{Problem::BadSyntax, m_path, error.errorString()}};
    NotifyFields fields;
    const double version = fields.take(root, "version"_L1, QJsonValue::Double, true).toDouble();
    Loaded loaded{toNotifySettings(root, fields), {}};
    if (version > kNotifyStoreVersion)
        loaded.problem = Problem{Problem::StoreNewer, m_path};
    else if (!fields.firstBad.isEmpty())
        loaded.problem = Problem{Problem::BadSyntax, m_path,
                                 NotifyStoreText::tr("\"%1\" is missing or has the wrong type.").arg(fields.firstBad)};
    return loaded;
}

NotifyStore::Saved NotifyStore::save(const NotifySettings& settings) const {
    std::optional<Problem> problem = load().problem;
    if (problem) {
        const auto moved = problem->kind == Problem::BadSyntax ? setAside(m_path) : std::nullopt;
        if (!moved)
            return {false, problem};
        problem = moved;
    }
    const auto failure = replaceStored(m_path, toNotifyDocument(settings));
    return {!failure, failure ? failure : problem};
}

} // namespace tw
