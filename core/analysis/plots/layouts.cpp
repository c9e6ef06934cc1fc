#include "analysis/plots/layouts.h"

#include "base/json.h"
#include "base/literals.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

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
        for (const Plot& other : others) {
            const bool isShown = std::ranges::any_of(plots, [&](const Plot& plot) {
                return std::ranges::find(plot.traces, other.title, &Trace::tag) != plot.traces.end();
            });
            if (!isShown && plots.size() < kMostFallbackPlots)
                plots += other;
        }
    }
    return plots;
}

Plot plotOfTag(const QString& tag) {
    static const QStringList evalPrefixes = section(u"prefixes"_s)[u"eval"_s].toStringList();
    static const QRegularExpression neverSmoothed(definitions().value(u"never_smoothed"_s).toString());
    const bool isEval =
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
