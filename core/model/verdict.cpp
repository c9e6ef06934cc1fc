#include "model/verdict.h"

#include "base/language.h"

#include <array>

namespace tw {

QString stateName(State state) {
    constexpr std::array names{"queued"_L1, "starting"_L1, "running"_L1, "stalled"_L1,    "finished"_L1,
                               "failed"_L1, "stopped"_L1,  "ended"_L1,   "unreachable"_L1};
    return names.at(size_t(state));
}

QString stateText(State state) {
    constexpr std::array texts{QT_TRANSLATE_NOOP("Tr", "Queued"),     QT_TRANSLATE_NOOP("Tr", "Starting"),
                               QT_TRANSLATE_NOOP("Tr", "Running"),    QT_TRANSLATE_NOOP("Tr", "Stalled"),
                               QT_TRANSLATE_NOOP("Tr", "Finished"),   QT_TRANSLATE_NOOP("Tr", "Failed"),
                               QT_TRANSLATE_NOOP("Tr", "Stopped"),    QT_TRANSLATE_NOOP("Tr", "Ended"),
                               QT_TRANSLATE_NOOP("Tr", "Unreachable")};
    return Tr::tr(texts.at(size_t(state)));
}

} // namespace tw
