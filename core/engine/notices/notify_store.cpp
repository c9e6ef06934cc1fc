#include "engine/notices/notify_store.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/language.h"
#include "base/paths.h"

namespace tw {
namespace {

constexpr int kNotifyStoreVersion = 1;

} // namespace

RuleStore NotifyStore::rules() const { return RuleStore(parentOf(m_path) + "/rules.json"_L1); }

NotifyStore::Loaded NotifyStore::load() const {
    const Result<QVariantMap> root = readStoredObject(m_path);
    if (!root)
        return root.problem().kind == Problem::Missing ? Loaded() : Loaded{{}, root.problem()};
    // The file may be written by hand, so a value of the wrong type is reported, not taken for a missing one.
    QString firstBad;
    const auto take = [&](const QVariantMap& object, const QString& key, QMetaType::Type type, bool isNeeded = false) {
        QVariant value = object[key];
        if (value.typeId() == type || (type == QMetaType::Double && isNumber(value)))
            return value;
        if ((isNeeded || value.isValid()) && firstBad.isEmpty())
            firstBad = key;
        return QVariant();
    };
    const double version = take(*root, u"version"_s, QMetaType::Double, true).toDouble();
    const QVariant desktop = take(*root, u"desktop"_s, QMetaType::Bool);
    Loaded loaded{{!desktop.isValid() || desktop.toBool()}, {}};
    for (const QVariant& entry : take(*root, u"webhooks"_s, QMetaType::QVariantList).toList()) {
        const QVariantMap object = entry.toMap();
        const Webhook hook{take(object, u"url"_s, QMetaType::QString, true).toString(),
                           take(object, u"secret"_s, QMetaType::QString).toString(),
                           take(object, u"service"_s, QMetaType::QString).toString()};
        if (!hook.url.isEmpty())
            loaded.settings.webhooks += hook;
    }
    if (version > kNotifyStoreVersion)
        loaded.problem = Problem{Problem::StoreNewer, m_path};
    else if (!firstBad.isEmpty())
        loaded.problem =
            Problem{Problem::BadSyntax, m_path, Tr::tr("\"%1\" is missing or has the wrong type.").arg(firstBad)};
    return loaded;
}

SaveOutcome NotifyStore::save(const NotifySettings& settings) const {
    QVariantList hooks;
    for (const Webhook& hook : settings.webhooks) {
        QVariantMap object{{u"url"_s, hook.url}};
        if (!hook.secret.isEmpty())
            object[u"secret"_s] = hook.secret;
        if (!hook.service.isEmpty())
            object[u"service"_s] = hook.service;
        hooks.append(object);
    }
    const QVariantMap document{
        {u"version"_s, kNotifyStoreVersion}, {u"desktop"_s, settings.showsOnDesktop}, {u"webhooks"_s, hooks}};
    return saveStored(m_path, load().problem, jsonText(document, JsonWriter::Indented));
}

} // namespace tw
