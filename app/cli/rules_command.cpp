#include "commands.h"

#include "engine/host_monitor.h"
#include "engine/notices/notify_store.h"
#include "engine/watching/program_list.h"
#include "engine/watching/watch_store.h"

namespace tw::cli {
namespace {

/// The id of the run that `--run` names. It warns if the run has not logged the rule's metric.
std::variant<QString, ExitStatus> runIdForRule(Hosts& hosts, Options options, const UserRule& rule) {
    const auto named = hosts.connect(options.ruleRun);
    if (!named)
        return refuse(named.problem());
    options.target = named->target;
    const auto resolved = resolveRun(named->host, options);
    const auto* context = std::get_if<RunContext>(&resolved);
    if (!context)
        return *std::get_if<ExitStatus>(&resolved);
    const DetailPtr run = RunReader(named->host).load(*context);
    if (!rule.pointIn(*run))
        printError(Tr::tr("%1 has not logged %2 so far.").arg(run->shownName(), rule.metric));
    const QString key = context->task ? HostMonitor::keyOf(*context->task) : context->record.location.path();
    if (key.startsWith("task:"_L1)) {
        printError(Tr::tr("That job has no folder yet. Try again once it has one, or leave out --run."));
        return CouldNot;
    }
    return RunId{named->host->name(), key}.text();
}

void writeRules(JsonWriter& json, const QList<UserRule>& rules) {
    json.beginArray();
    for (int number = 1; const UserRule& rule : rules) {
        const bool isOnDevices = rule.kind == UserRule::FreeDevices;
        const auto limitIf = [&](UserRule::Kind kind) { return rule.kind == kind ? QVariant(rule.limit) : QVariant(); };
        json.beginObject().field("number", number++).field("text", rule.text()).textField("metric", rule.metric);
        json.field("below", limitIf(UserRule::MetricBelow)).field("above", limitIf(UserRule::MetricAbove));
        json.field("free_gpus", isOnDevices ? QVariant(qint64(rule.limit)) : QVariant());
        json.textField("run", isOnDevices ? QString() : rule.scope);
        json.textField("host", isOnDevices ? rule.scope : QString()).endObject();
    }
    json.endArray();
}

void printRules(const QList<UserRule>& rules) {
    for (int number = 1; const UserRule& rule : rules)
        printLine(u"%1  %2"_s.arg(number++).arg(Tr::tr("Tell me when %1").arg(rule.text())));
    if (rules.isEmpty())
        printLine(Tr::tr("You have no rules. To add one: trainwatch-cli rules --add \"eval_loss below 0.5\""));
    else if (ProgramList(watchFolderIn(RunStore().folder())).read().isEmpty())
        printError(Tr::tr("No watcher is running. To start one: trainwatch-cli watch --background"));
}

} // namespace

ExitStatus editRules(Hosts& hosts, const Options& options) {
    const RuleStore store = NotifyStore().rules();
    QList<UserRule> added;
    QList<UserRule> removed;
    if (std::optional<UserRule> rule = options.addedRule) {
        if (rule->kind == UserRule::FreeDevices) {
            rule->scope = options.host;
        } else if (!options.ruleRun.isEmpty()) {
            const auto id = runIdForRule(hosts, options, *rule);
            if (const auto* refusal = std::get_if<ExitStatus>(&id))
                return *refusal;
            rule->scope = *std::get_if<QString>(&id);
        }
        added += *rule;
    }
    if (const std::optional<qint64> number = options.removedRule) {
        const QList<UserRule> rules = store.load().rules;
        if (*number < 1 || *number > rules.size()) {
            printError(Tr::tr("There is no rule %1. See trainwatch-cli rules.").arg(*number));
            return WrongCall;
        }
        removed += rules.at(*number - 1);
    }
    if (!added.isEmpty() || !removed.isEmpty()) {
        const SaveOutcome saved = store.change(added, removed);
        if (saved.problem)
            printWarnings({*saved.problem});
        if (!saved.isSaved)
            return CouldNot;
    }
    const RuleStore::Loaded loaded = store.load();
    if (loaded.problem)
        printWarnings({*loaded.problem});
    if (options.json)
        printJson([&](JsonWriter& json) { writeRules(json, loaded.rules); });
    else
        printRules(loaded.rules);
    return Done;
}

} // namespace tw::cli
