#include "engine/notices/user_rules.h"

#include "base/json_writer.h"
#include "base/language.h"

#include <QRegularExpression>

#include <cmath>

namespace tw {
namespace {

constexpr double kMostFreeDevices = 9999;

QString looseMetricName(const QString& name) {
    static const QRegularExpression separators(uR"([\s_/-]+)"_s);
    return name.trimmed().toLower().replace(separators, u"_"_s);
}

std::optional<UserRule> ifValid(const UserRule& rule) { return rule.isValid() ? std::optional(rule) : std::nullopt; }

} // namespace

bool UserRule::isValid() const {
    return kind == FreeDevices ? limit >= 1 && limit <= kMostFreeDevices && limit == std::floor(limit)
                               : !metric.isEmpty() && std::isfinite(limit);
}

QString UserRule::key() const {
    return u"rule:%1:%2:%3:%4"_s.arg(QString::number(kind), fromUtf8(exactNumber(limit)), metric, scope);
}

QString UserRule::condition() const {
    if (kind == FreeDevices)
        return Tr::tr("%n GPU(s) are free", nullptr, int(limit));
    return (kind == MetricBelow ? Tr::tr("%1 is below %2") : Tr::tr("%1 is above %2"))
        .arg(metric, QString::number(limit, 'g', 12));
}

QString UserRule::text() const {
    if (kind == FreeDevices)
        return scope.isEmpty() ? Tr::tr("%1 on any host").arg(condition()) : Tr::tr("%1 on %2").arg(condition(), scope);
    return scope.isEmpty() ? Tr::tr("%1 in any run").arg(condition()) : Tr::tr("%1 in %2").arg(condition(), scope);
}

std::optional<Point> UserRule::pointIn(const RunSummary& run) const {
    const QString wanted = looseMetricName(metric);
    for (const QString& name : {metric, wanted}) {
        if (run.latest.contains(name))
            return run.latest.value(name);
    }
    for (const auto& [name, point] : run.latest.asKeyValueRange()) {
        if (name.size() >= wanted.size() && looseMetricName(name) == wanted)
            return point;
    }
    return std::nullopt;
}

bool UserRule::isMetBy(double value) const {
    return kind == MetricBelow ? value < limit : kind == MetricAbove ? value > limit : value >= limit;
}

std::optional<UserRule> parseUserRule(const QString& text) {
    constexpr auto kAnyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression onDevices(uR"(\A(\d+) ?(?:[gn]pus? (?:(?:is|are) )?free|free [gn]pus?)\z)"_s,
                                              kAnyCase);
    static const QRegularExpression onMetric(uR"(\A([^<>]+?)(?: is)?(?:( below | ?< ?)| above | ?> ?)(\S+)\z)"_s,
                                             kAnyCase);
    const QString words = text.simplified();
    if (const auto match = onDevices.match(words); match.hasMatch())
        return ifValid({.kind = UserRule::FreeDevices, .limit = match.captured(1).toDouble()});
    const auto match = onMetric.match(words);
    bool hasLimit = false;
    const double limit = match.captured(3).toDouble(&hasLimit);
    const auto kind = match.capturedLength(2) > 0 ? UserRule::MetricBelow : UserRule::MetricAbove;
    return hasLimit ? ifValid({kind, match.captured(1), limit}) : std::nullopt;
}

} // namespace tw
