#include "engine/notices/rule_store.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/language.h"

namespace tw {
namespace {

constexpr int kRuleStoreVersion = 1;

/// In the order of UserRule::Kind. Each is also the key of the limit in the file.
QStringList ruleKindCodes() { return {u"below"_s, u"above"_s, u"free_gpus"_s}; }

QString scopeKeyOf(const UserRule& rule) { return rule.kind == UserRule::FreeDevices ? u"host"_s : u"run"_s; }

std::optional<UserRule> ruleFromJson(const QVariantMap& object) {
    for (const UserRule::Kind kind : {UserRule::MetricBelow, UserRule::MetricAbove, UserRule::FreeDevices}) {
        if (const QVariant limit = object[ruleKindCodes().at(kind)]; isNumber(limit)) {
            UserRule rule{kind, object[u"metric"_s].toString(), limit.toDouble()};
            rule.scope = object[scopeKeyOf(rule)].toString();
            return rule.isValid() ? std::optional(rule) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

RuleStore::Loaded RuleStore::load() const {
    const Result<QVariantMap> root = readStoredObject(m_path);
    if (!root)
        return root.problem().kind == Problem::Missing ? Loaded() : Loaded{{}, root.problem()};
    Loaded loaded;
    for (int number = 1; const QVariant& entry : root->value(u"rules"_s).toList()) {
        if (const std::optional<UserRule> rule = ruleFromJson(entry.toMap()))
            loaded.rules += *rule;
        else if (!loaded.problem)
            loaded.problem = Problem{Problem::BadSyntax, m_path, Tr::tr("Rule %1 is not complete.").arg(number)};
        ++number;
    }
    if (root->value(u"version"_s).toLongLong() > kRuleStoreVersion)
        loaded.problem = Problem{Problem::StoreNewer, m_path};
    return loaded;
}

SaveOutcome RuleStore::change(const QList<UserRule>& added, const QList<UserRule>& removed) const {
    const StoreLock lock(m_path);
    const Loaded loaded = load();
    QList<UserRule> kept;
    QVariantList entries;
    for (const UserRule& rule : loaded.rules + added) {
        if (kept.contains(rule) || removed.contains(rule))
            continue;
        kept += rule;
        QVariantMap object{{ruleKindCodes().at(rule.kind), rule.limit}};
        if (rule.kind != UserRule::FreeDevices)
            object[u"metric"_s] = rule.metric;
        if (!rule.scope.isEmpty())
            object[scopeKeyOf(rule)] = rule.scope;
        entries.append(object);
    }
    const QVariantMap document{{u"version"_s, kRuleStoreVersion}, {u"rules"_s, entries}};
    return saveStored(m_path, loaded.problem, jsonText(document, JsonWriter::Indented));
}

} // namespace tw
