#include "model/alternate_axes.h"

#include "base/literals.h"

namespace tw {

bool isAlternateAxisTag(const QString& tag, const Curves& curves) {
    const qsizetype versus = tag.lastIndexOf(" vs "_L1);
    return versus > 0 && (tag.endsWith(" vs samples"_L1) || tag.endsWith(" vs tokens"_L1)) &&
           curves.contains(tag.left(versus));
}

Series consumed(const QString& unit, const Curves& curves, const QMap<QString, QString>& roles) {
    constexpr qint64 kPairs = 256;
    const Series loss = curves.value(roles.value(u"loss"_s)).line;
    const Series twin = curves.value(roles.value(u"loss"_s) + " vs "_L1 + unit).line;
    if (loss.isEmpty() || twin.isEmpty())
        return roles.contains(unit) ? curves.value(roles[unit]).line : Series();
    // They are written in turn, so only their ends differ, while a file is being written or the console is ahead.
    const qint64 common = qMin(loss.size(), twin.size());
    const qint64 pairs = qMin(common, kPairs);
    SeriesWriter counts;
    for (qint64 number = 0; number < pairs; ++number) {
        const qint64 index = number * (common - 1) / qMax<qint64>(1, pairs - 1);
        counts.append(loss.at(index).step, double(twin.at(index).step), kNoTime);
    }
    return counts.series();
}

} // namespace tw
