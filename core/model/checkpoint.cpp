#include "model/checkpoint.h"

#include "base/language.h"
#include "base/literals.h"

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

} // namespace tw
