#include "model/checkpoint.h"

#include "base/language.h"
#include "base/literals.h"

#include <cmath>

namespace tw {

QString Checkpoint::conditionName() const {
    return u"writing incomplete weights_only resumable"_s.section(u' ', condition, condition);
}

QString Checkpoint::conditionText() const {
    const QStringList lacks{Tr::tr("incomplete: its last file is missing"),
                            Tr::tr("incomplete: weights missing or cut short"),
                            Tr::tr("incomplete: optimizer cut short"), Tr::tr("incomplete: a rank's file is missing"),
                            Tr::tr("incomplete: marked as unfinished")};
    return QStringList{Tr::tr("being written"), lacks.at(lack), Tr::tr("weights only"), Tr::tr("resumable")}.at(
        condition);
}

std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints) {
    const auto found = std::find_if(checkpoints.rbegin(), checkpoints.rend(), [](const Checkpoint& checkpoint) {
        return checkpoint.condition == Checkpoint::Resumable;
    });
    return found == checkpoints.rend() ? std::nullopt : std::optional(*found);
}

std::optional<qint64> SavePlan::stepsBetweenSaves(std::optional<qint64> maxSteps) const {
    const double steps = interval < 1 ? std::ceil(interval * double(maxSteps.value_or(0))) : interval;
    return steps >= 1 && steps < 1e15 ? std::optional(qint64(steps)) : std::nullopt;
}

} // namespace tw
