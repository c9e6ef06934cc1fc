#include "model/verdict.h"

#include "base/language.h"
#include "base/literals.h"

namespace tw {

QString Verdict::name() const {
    return u"ruined failed stalled at_risk unknown too_early healthy queued finished stopped ended"_s.split(u' ').at(
        kind);
}

QString Verdict::word() const {
    const QStringList words{Tr::tr("Ruined"),  Tr::tr("Failed"),  Tr::tr("Stalled"),
                            Tr::tr("At risk"), Tr::tr("Unknown"), Tr::tr("Too early to tell"),
                            Tr::tr("Healthy"), Tr::tr("Queued"),  Tr::tr("Finished"),
                            Tr::tr("Stopped"), Tr::tr("Ended")};
    return words.at(kind);
}

QString Verdict::line() const { return reason.isEmpty() ? word() : QString(word() + u" · "_s + reason); }

QString Verdict::actionText() const {
    const QStringList texts{QString(),
                            Tr::tr("Stop…"),
                            Tr::tr("Show the log"),
                            Tr::tr("Show the stacks"),
                            Tr::tr("Copy resume command"),
                            Tr::tr("See the warning"),
                            Tr::tr("Retry"),
                            Tr::tr("Choose a folder")};
    return texts.at(action);
}

} // namespace tw
