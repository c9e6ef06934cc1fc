#include "analysis/plots/tag_groups.h"

#include "base/literals.h"

#include <algorithm>
#include <map>

namespace tw {
namespace {

/// The name in lower case, with each number padded with zeros.
QString sortKey(const QString& name) {
    constexpr qsizetype kDigits = 20;
    QString key;
    for (auto at = name.begin(); at != name.end();) {
        const auto end = std::find_if_not(at, name.end(), [](QChar c) { return c.isDigit(); });
        key += end == at ? QString(at->toLower()) : QString(at, end - at).rightJustified(kDigits, u'0');
        at = end == at ? at + 1 : end;
    }
    return key + QChar() + name;
}

QString groupOf(const QString& tag) { return tag.left(qMax<qsizetype>(0, tag.indexOf(u'/'))); }

} // namespace

QList<PlotGroup> groupTags(const QStringList& tags, const QString& filter) {
    const QStringList words = filter.split(u' ', Qt::SkipEmptyParts);
    std::map<std::tuple<int, QString, QString>, Plot> sorted;
    for (const QString& tag : tags) {
        if (!std::ranges::all_of(words, [&](const QString& word) { return tag.contains(word, Qt::CaseInsensitive); }))
            continue;
        const QString group = groupOf(tag);
        const Plot plot = plotOfTag(tag);
        const int place = group.isEmpty() ? 3 : group == "train"_L1 ? 0 : plot.traces.first().isEval ? 1 : 2;
        sorted[{place, sortKey(group), sortKey(tag)}] = plot;
    }
    QList<PlotGroup> groups;
    for (const auto& [key, plot] : sorted) {
        if (groups.isEmpty() || groups.last().name != groupOf(plot.title))
            groups += PlotGroup{groupOf(plot.title), {}};
        groups.last().plots += plot;
    }
    return groups;
}

} // namespace tw
