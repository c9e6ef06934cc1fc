#include "model/checkpoint.h"

#include "base/literals.h"

#include <QCoreApplication>

namespace tw {
namespace {

struct CheckpointText {
    Q_DECLARE_TR_FUNCTIONS(CheckpointText)
};

} // namespace

QString Checkpoint::conditionName() const {
    return u"writing incomplete weights_only resumable"_s.section(u' ', condition, condition);
}

QString Checkpoint::conditionText() const {
    const QStringList lacks{CheckpointText::tr("incomplete: its last file is missing"),
                            CheckpointText::tr("incomplete: weights missing or cut short"),
                            CheckpointText::tr("incomplete: optimizer cut short"),
                            CheckpointText::tr("incomplete: a rank's file is missing"),
                            CheckpointText::tr("incomplete: marked as unfinished")};
    return QStringList{CheckpointText::tr("being written"), lacks.at(lack), CheckpointText::tr("weights only"),
                       CheckpointText::tr("resumable")}
        .at(condition);
}

std::optional<Checkpoint> newestResumable(const Checkpoints& checkpoints) {
    const auto found = std::find_if(checkpoints.rbegin(), checkpoints.rend(), [](const Checkpoint& checkpoint) {
        return checkpoint.condition == Checkpoint::Resumable;
    });
    return found == checkpoints.rend() ? std::nullopt : std::optional(*found);
}

} // namespace tw
