#include "runs/curves/learnt_figures.h"

#include "base/literals.h"
#include "runs/curves/gap_filling.h"

namespace tw {
namespace {

/// The tag under which a logger has the printed figure, or else the printed tag itself.
QString loggedTagOf(const QString& printed, const Launch& logged) {
    const QString evaluated = printed.mid(4);
    const QStringList tags = printed.startsWith("val_"_L1)
                                 ? QStringList{"val/"_L1 + evaluated, "eval/"_L1 + evaluated, "eval_"_L1 + evaluated,
                                               "validation/"_L1 + evaluated}
                                 : QStringList{"train/"_L1 + printed, "train_"_L1 + printed};
    const auto found = std::ranges::find_if(tags, [&](const QString& tag) { return !logged.line(tag).isEmpty(); });
    return found == tags.end() ? printed : *found;
}

/// The printed curves under the logger's tags. Nothing unless the two agree.
std::optional<Curves> asLoggedBy(const Launch& printed, const Launch& logged) {
    const QString loggedTag = logged.mainTag();
    const QString printedTag = printed.line(loggedTag).isEmpty() ? printed.mainTag() : loggedTag;
    if (agreementOf(logged.line(loggedTag), printed.line(printedTag)) != Agreement::Same)
        return std::nullopt;
    Curves curves;
    for (const auto& [tag, curve] : printed.points.front().curves.asKeyValueRange()) {
        if (const QString target = loggedTagOf(tag, logged); tag != printedTag && !curves.contains(target))
            curves[target] = curve;
    }
    curves[loggedTag] = printed.points.front().curves.value(printedTag);
    return curves;
}

} // namespace

LogContents withCheckedFigures(LogContents log, const FileContents& files) {
    if (std::ranges::none_of(log.launches, &Launch::hasLearntFigures))
        return log;
    std::vector<const Launch*> logged;
    for (const Launches* source : {&files.events, &files.rows, &files.documents}) {
        for (const Launch& launch : *source) {
            if (launch.firstStep())
                logged.push_back(&launch);
        }
    }
    for (Launch& printed : log.launches) {
        if (!printed.hasLearntFigures || logged.empty())
            continue;
        std::optional<Curves> curves;
        for (auto launch = logged.begin(); launch != logged.end() && !curves; ++launch)
            curves = asLoggedBy(printed, **launch);
        printed.points = {{curves.value_or(Curves())}};
        printed.progress = curves ? printed.progress : MetricRow();
        printed.hasLearntFigures = curves.has_value();
    }
    return log;
}

} // namespace tw
