#include "analysis/scores.h"

#include "base/literals.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr auto kRuntime = "_runtime"_L1;

/// The key that the Trainer logged, which its event writer turned into this tag.
QString loggedKey(QString tag) {
    if (tag.startsWith("train/"_L1))
        return tag.mid(6);
    return tag.startsWith("eval/"_L1) || tag.startsWith("test/"_L1) ? tag.replace(4, 1, u'_') : tag;
}

} // namespace

bool isBetterLow(const QString& metric) {
    static const QRegularExpression low(u"loss|perplexity|error|(^|[_/-])(ppl|wer|cer|mse|mae|rmse)($|[_/-])"_s,
                                        QRegularExpression::CaseInsensitiveOption);
    return low.match(metric).hasMatch();
}

Scores scoresOf(const Curves& curves, const QVariantMap& results) {
    QMap<QString, QString> tags; // By key. Empty for a key that only the results have.
    for (const QString& key : results.keys())
        tags[key] = QString();
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (!curve->line.isEmpty())
            tags[loggedKey(curve.key())] = curve.key();
    }
    QStringList sets;
    for (const QString& key : tags.keys()) {
        if (key.endsWith(kRuntime) && key != "train_runtime"_L1)
            sets += key.chopped(kRuntime.size());
        else if (key.startsWith("hparams_"_L1) && !sets.contains("hparams"_L1)) // The figures given to add_hparams.
            sets += u"hparams"_s;
    }
    std::ranges::sort(sets, std::greater(), &QString::size); // `eval_a` claims its keys before `eval` does.

    Scores scores;
    for (auto entry = tags.begin(); entry != tags.end() && !sets.isEmpty(); ++entry) {
        const auto set =
            std::ranges::find_if(sets, [&](const QString& name) { return entry.key().startsWith(name + u'_'); });
        const QString metric = set == sets.end() ? QString() : entry.key().mid(set->size() + 1);
        if (metric.isEmpty() || metric == "runtime"_L1 || metric.endsWith("_per_second"_L1) ||
            metric.endsWith("_time"_L1))
            continue;
        const Series line = entry->isEmpty() ? Series() : curves[*entry].line;
        bool isNumber = !line.isEmpty();
        Score score{isNumber ? line.last().value : results[entry.key()].toDouble(&isNumber), {}, *entry};
        if (const Extent extent = line.extent(); line.size() > 1 && extent.hasFinite())
            score.best = isBetterLow(metric) ? extent.min : extent.max;
        if (isNumber)
            scores[set->startsWith("eval_"_L1) && !sets.contains(set->mid(5)) ? set->mid(5) : *set][metric] = score;
    }
    return scores;
}

} // namespace tw
