#include "analysis/plots/layouts.h"

#include "analysis/plots/tag_meaning.h"
#include "base/json.h"
#include "base/literals.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <tuple>

namespace tw {
namespace {

constexpr qsizetype kMostFallbackPlots = 12;
constexpr auto kEvalRole = "eval_"_L1;
/// An evaluation set of this name is the training data, and says nothing of how well the model generalises.
constexpr auto kTrainingSet = "train"_L1;

const QVariantMap& definitions() {
    static const QVariantMap all = embeddedJson(u":/layouts.json"_s).toMap();
    return all;
}

QVariantMap section(const QString& name) { return definitions().value(name).toMap(); }

QString firstWithPoints(const Curves& curves, const QStringList& keys, const QStringList& prefixes) {
    for (const QString& key : keys) {
        if (const auto exact = curves.find(key.mid(1)); key.startsWith(u'=')) {
            if (prefixes.contains(QString()) && exact != curves.end() && !exact->line.isEmpty())
                return exact.key();
            continue;
        }
        // Some trainers write `rewards_chosen` for `rewards/chosen`.
        for (const QString& spelling : {key, QString(key).replace(u'/', u'_')}) {
            for (const QString& prefix : prefixes) {
                if (const auto curve = curves.find(prefix + spelling); curve != curves.end() && !curve->line.isEmpty())
                    return curve.key();
            }
        }
    }
    return {};
}

/// Whether `name` in `eval/NAME_loss` is a part of the loss, as `nll` is, and so names no data set.
bool isPartOfLoss(const Curves& curves, const QString& key) {
    static const QStringList trainPrefixes = section(u"prefixes"_s)[u"train"_s].toStringList();
    return !firstWithPoints(curves, {key}, trainPrefixes + QStringList{u"train_"_s}).isEmpty() ||
           std::ranges::any_of(section(u"roles"_s),
                               [&](const QVariant& spellings) { return spellings.toStringList().contains(key); });
}

/// The text before and after a metric's name in the tags of one named evaluation set.
struct SetSpelling {
    QString prefix;
    QString suffix;
};

/// The run's evaluation sets, by name. They are known from the runtime that the Trainer logs for each. If there are no
/// runtimes and no plain loss, they are guessed from the loss tags.
QMap<QString, SetSpelling> namedSetsOf(const Curves& curves, const QStringList& prefixes, bool hasPlainLoss) {
    static const QRegularExpression sign(u"^(?:(.+)([_/])(loss|runtime)|loss/(.+))$"_s);
    QMap<QString, SetSpelling> timed;
    QMap<QString, SetSpelling> guessed;
    for (const QString& prefix : prefixes) {
        for (auto curve = curves.lowerBound(prefix); curve != curves.end() && curve.key().startsWith(prefix); ++curve) {
            const QString key = curve.key().mid(prefix.size());
            const QRegularExpressionMatch match = sign.match(key);
            const bool isTimed = match.captured(3) == "runtime"_L1;
            if (!match.hasMatch() || (!isTimed && (hasPlainLoss || isPartOfLoss(curves, key))))
                continue;
            QMap<QString, SetSpelling>& sets = isTimed ? timed : guessed;
            if (match.captured(4).isEmpty())
                sets[match.captured(1)] = {prefix + match.captured(1) + match.captured(2), {}};
            else
                sets[match.captured(4)] = {prefix, u'/' + match.captured(4)};
        }
    }
    return timed.isEmpty() ? guessed : timed;
}

void addNamedSets(QMap<QString, QString>& roles, const Curves& curves, const QStringList& prefixes) {
    const QMap<QString, SetSpelling> sets = namedSetsOf(curves, prefixes, roles.contains(u"eval_loss"_s));
    for (const QString& role : sets.isEmpty() ? QStringList() : definitions()[u"roles_by_set"_s].toStringList()) {
        const QString plain = kEvalRole + role;
        QString standIn;
        for (auto set = sets.begin(); set != sets.end(); ++set) {
            QStringList keys = section(u"roles"_s)[role].toStringList();
            for (QString& key : keys)
                key += set->suffix;
            const QString tag = firstWithPoints(curves, keys, {set->prefix});
            if (!tag.isEmpty())
                roles.insert(plain + u'/' + set.key(), tag);
            if (standIn.isEmpty() && set.key() != kTrainingSet)
                standIn = tag;
        }
        if (!standIn.isEmpty() && !roles.contains(plain))
            roles.insert(plain, standIn);
    }
}

/// The Trainer logs the mean of all losses as `train_loss` when it ends, together with `train_runtime`.
bool isClosingMean(const QString& tag, const Curves& curves) {
    return tag.endsWith("train_loss"_L1) && curves.contains(tag.chopped(4) + "runtime"_L1);
}

/// Gives the roles that no listed spelling has taken to the tags whose words mean the same.
void addRolesByWords(QMap<QString, QString>& roles, const Curves& curves) {
    static const QVariantMap quantities = section(u"words"_s)[u"roles"_s].toMap();
    static const QStringList names = quantities.keys();
    // One group for each role, so that the group that matched tells the role.
    static const QRegularExpression anyQuantity(
        QRegularExpression::anchoredPattern(u'(' + QVariant(quantities.values()).toStringList().join(")|("_L1) + u')'));
    const QStringList taken = roles.values();
    using Rank = std::tuple<bool, bool, int, QString>; // The least is the best.
    QMap<QString, Rank> best;
    for (const auto& [tag, curve] : curves.asKeyValueRange()) {
        const TagMeaning meaning = meaningOfTag(tag);
        const QString name = names.value(anyQuantity.match(meaning.quantity).lastCapturedIndex() - 1);
        if (name.isEmpty() || meaning.split == TagMeaning::Unclear || curve.line.isEmpty() || taken.contains(tag) ||
            isClosingMean(tag, curves))
            continue;
        const QString role = meaning.isEvaluation() ? QString(kEvalRole + name) : name;
        const Rank rank(meaning.split == TagMeaning::Test, meaning.isByEpoch, meaning.fillerCount, tag);
        best[role] = std::min(best.value(role, rank), rank);
    }
    // A reward model's trainer logs the mean of the rewards that it gives, which is no score of a policy.
    if (roles.contains(u"reward_margin"_s))
        best.removeIf([](const QMap<QString, Rank>::iterator& role) { return role.key().endsWith("reward"_L1); });
    for (const auto& [role, rank] : best.asKeyValueRange())
        roles.insert(role, roles.value(role, std::get<QString>(rank)));
}

/// For trainers that put the name of each evaluation set into the middle of a tag.
void addSetsByPattern(QMap<QString, QString>& roles, const Curves& curves) {
    for (const QVariant& entry : definitions()[u"set_patterns"_s].toList()) {
        const QVariantMap rule = entry.toMap();
        const QString prefix = rule[u"prefix"_s].toString();
        const QString role = rule[u"role"_s].toString();
        const QRegularExpression rest(QRegularExpression::anchoredPattern(rule[u"rest"_s].toString()));
        for (auto curve = curves.lowerBound(prefix); curve != curves.end() && curve.key().startsWith(prefix); ++curve) {
            const QString set = rest.match(curve.key().mid(prefix.size())).captured(1);
            if (set.isEmpty() || curve->line.isEmpty() || roles.contains(role + u'/' + set))
                continue;
            roles.insert(role + u'/' + set, curve.key());
            roles.insert(role, roles.value(role, curve.key()));
        }
    }
}

Plot plotFrom(const QVariantMap& definition, const QMap<QString, QString>& roles) {
    Plot plot;
    plot.title = definition.value(u"title"_s).toString();
    const QVariantList lines = definition.value(u"lines"_s).toList();
    std::array<int, 2> colours{};
    for (const QVariant& entry : lines) {
        const QVariantMap line = entry.toMap();
        const QString plain = line.value(u"role"_s).toString();
        const bool isEval = plain.startsWith(kEvalRole);
        const QStringList present = rolesOfEachSet(roles, plain);
        plot.lacksEval = plot.lacksEval || (isEval && present.isEmpty());
        colours[0] += !isEval && present.isEmpty() ? 1 : 0; // Keep each line's colour the same in every run.
        for (const QString& role : present) {
            const QString set = setOfRole(role);
            plot.traces += Trace{.tag = roles[role],
                                 .label = set.isEmpty()         ? line.value(u"label"_s).toString()
                                          : set == kTrainingSet ? QString(kEvalRole + set)
                                                                : set,
                                 .colour = Trace::Colour(colours[isEval ? 1 : 0]++ % (Trace::Fourth + 1)),
                                 .isEval = isEval,
                                 .isSmoothed = line.value(u"smooth"_s).toBool(),
                                 .role = role};
        }
    }
    return plot;
}

void addMatching(QList<Plot>& plots, const QString& pattern, const Curves& curves, qsizetype most) {
    const QRegularExpression matcher(pattern);
    for (auto curve = curves.begin(); curve != curves.end() && most > 0; ++curve) {
        if (!curve->line.isEmpty() && !isAlternateAxisTag(curve.key(), curves) &&
            matcher.match(curve.key()).hasMatch()) {
            plots += plotOfTag(curve.key());
            --most;
        }
    }
}

/// Adds the plot of one tag, unless the tag is shown already. Training and evaluation of one quantity share a plot.
void addOrPair(QList<Plot>& plots, const Plot& single) {
    const auto showsIt = [&](const Plot& plot) {
        return std::ranges::count(plot.traces, single.title, &Trace::tag) > 0;
    };
    if (std::ranges::any_of(plots, showsIt))
        return;
    const TagMeaning own = meaningOfTag(single.title);
    const auto partner = std::ranges::find_if(plots, [&](const Plot& plot) {
        const TagMeaning other = meaningOfTag(plot.title);
        return plot.isTitleATag && plot.traces.size() == 1 && !own.quantity.isEmpty() &&
               other.quantity == own.quantity && other.isEvaluation() != own.isEvaluation();
    });
    if (partner == plots.end()) {
        if (plots.size() < kMostFallbackPlots)
            plots += single;
        return;
    }
    partner->traces.insert(own.isEvaluation() ? 1 : 0, single.traces.first());
    partner->title = partner->traces.first().tag;
    partner->traces.first().label = u"train"_s;
    partner->traces.last().label = u"eval"_s;
}

} // namespace

QMap<QString, QString> rolesOf(const Curves& curves) {
    const QVariantMap prefixes = section(u"prefixes"_s);
    const QVariantMap spellings = section(u"roles"_s);
    QMap<QString, QString> roles;
    for (auto role = spellings.begin(); role != spellings.end(); ++role) {
        for (const QString& side : {u"train"_s, u"eval"_s}) {
            const QString tag = firstWithPoints(curves, role->toStringList(), prefixes[side].toStringList());
            if (!tag.isEmpty())
                roles.insert(side == "eval"_L1 ? QString(kEvalRole + role.key()) : role.key(), tag);
        }
    }
    addRolesByWords(roles, curves);
    addSetsByPattern(roles, curves);
    addNamedSets(roles, curves, prefixes[u"eval"_s].toStringList());
    return roles;
}

QString roleWithoutSet(const QString& role) { return role.section(u'/', 0, 0); }

QString setOfRole(const QString& role) { return role.section(u'/', 1); }

QString setUsedForPlainRole(const QMap<QString, QString>& roles, const QString& role) {
    const QString start = role + u'/';
    for (auto named = roles.lowerBound(start); named != roles.end() && named.key().startsWith(start); ++named) {
        if (*named == roles.value(role))
            return setOfRole(named.key());
    }
    return {};
}

QStringList rolesOfEachSet(const QMap<QString, QString>& roles, const QString& role) {
    QStringList found;
    if (roles.contains(role) && setUsedForPlainRole(roles, role).isEmpty())
        found += role;
    const QString start = role + u'/';
    for (auto named = roles.lowerBound(start); named != roles.end() && named.key().startsWith(start); ++named)
        found += named.key();
    return found;
}

QString taskTypeFromRoles(const QMap<QString, QString>& roles) {
    for (const QVariant& entry : definitions().value(u"signs"_s).toList()) {
        const QVariantMap sign = entry.toMap();
        if (std::ranges::all_of(sign[u"roles"_s].toStringList(),
                                [&](const QString& role) { return roles.contains(role); }))
            return sign[u"task"_s].toString();
    }
    return {};
}

QList<Plot> overviewOf(const QString& taskType, const Curves& curves, const QMap<QString, QString>& roles) {
    const QVariantMap layouts = section(u"layouts"_s);
    const QVariantMap known = section(u"plots"_s);
    QVariant layout = layouts.value(taskType, layouts[u"unknown"_s]);
    if (layout.typeId() == QMetaType::QString)
        layout = layouts[layout.toString()];

    QList<Plot> plots;
    for (QString name : layout.toStringList()) {
        const bool isOptional = name.endsWith(u'?');
        name.chop(isOptional ? 1 : 0);
        const QVariantMap definition = known[name].toMap();
        if (definition.contains(u"each"_s))
            addMatching(plots, definition[u"each"_s].toString(), curves, kMostFallbackPlots);
        else if (const Plot plot = plotFrom(definition, roles); !isOptional || !plot.traces.isEmpty())
            plots += plot;
    }
    const auto drawn = std::ranges::count_if(plots, [](const Plot& plot) { return !plot.traces.isEmpty(); });
    if (drawn == 0 && !curves.isEmpty())
        plots.clear();
    if (plots.isEmpty() || !layouts.contains(taskType)) {
        QList<Plot> others;
        addMatching(others, "^(?!.*("_L1 + definitions().value(u"bookkeeping"_s).toString() + "))"_L1, curves,
                    2 * kMostFallbackPlots);
        if (plots.isEmpty() && others.isEmpty())
            addMatching(others, {}, curves, kMostFallbackPlots);
        for (const Plot& other : others)
            addOrPair(plots, other);
    }
    return plots;
}

Plot plotOfTag(const QString& tag) {
    static const QStringList evalPrefixes = section(u"prefixes"_s)[u"eval"_s].toStringList();
    static const QRegularExpression neverSmoothed(definitions().value(u"never_smoothed"_s).toString());
    const bool isEval =
        meaningOfTag(tag).isEvaluation() ||
        std::ranges::any_of(evalPrefixes, [&](const QString& prefix) { return tag.startsWith(prefix); });
    return {.title = tag,
            .isTitleATag = true,
            .traces = {{.tag = tag,
                        .label = {},
                        .isEval = isEval,
                        .isSmoothed = !isEval && !neverSmoothed.match(tag).hasMatch(),
                        .needsNoise = true}}};
}

} // namespace tw
