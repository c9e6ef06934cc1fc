#include "model/run_status.h"

#include "base/language.h"

namespace tw {

QString stateName(State state) {
    return u"queued starting running stalled finished failed stopped ended unreachable"_s.split(u' ').at(int(state));
}

QString stateText(State state) {
    const QStringList texts{Tr::tr("Queued"),  Tr::tr("Starting"), Tr::tr("Running"),
                            Tr::tr("Stalled"), Tr::tr("Finished"), Tr::tr("Failed"),
                            Tr::tr("Stopped"), Tr::tr("Ended"),    Tr::tr("Unreachable")};
    return texts.at(int(state));
}

} // namespace tw
