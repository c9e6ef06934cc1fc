#include "plots/value_text.h"

#include "analysis/plots/layouts.h"
#include "base/format.h"
#include "base/literals.h"

#include <cmath>

namespace tw {
namespace {

QString withThousandsSeparators(QString number) {
    const qsizetype start = number.startsWith(u'−') ? 1 : 0;
    qsizetype end = start;
    while (end < number.size() && number[end].isDigit())
        ++end;
    for (qsizetype place = end - 3; place > start; place -= 3)
        number.insert(place, u',');
    return number;
}

} // namespace

bool isShareLine(const QString& role, const Series& line) {
    const QString plain = roleWithoutSet(role);
    if (!plain.endsWith("accuracy"_L1) && !plain.endsWith("_share"_L1))
        return false;
    const Extent extent = line.extent();
    return extent.hasFinite() && extent.min >= 0 && extent.max <= 1;
}

QString steadyValueText(double value, bool isShare) {
    return isShare && std::isfinite(value) ? QString(formatSteady(100 * value) + u'%')
                                           : withThousandsSeparators(formatSteady(value));
}

QString exactValueText(double value, int digits, bool isShare) {
    return isShare && std::isfinite(value) ? QString(formatValue(100 * value, digits) + u'%')
                                           : withThousandsSeparators(formatValue(value, digits));
}

} // namespace tw
