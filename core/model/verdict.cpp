#include "model/verdict.h"

#include "base/language.h"

namespace tw {

QString stateName(State state) {
    switch (state) {
    case State::Queued:
        return u"queued"_s;
    case State::Stalled:
        return u"stalled"_s;
    case State::Starting:
        return u"starting"_s;
    case State::Running:
        return u"running"_s;
    case State::Finished:
        return u"finished"_s;
    case State::Failed:
        return u"failed"_s;
    case State::Stopped:
        return u"stopped"_s;
    case State::Unreachable:
        return u"unreachable"_s;
    case State::Ended:
        break;
    }
    return u"ended"_s;
}

QString stateText(State state) {
    switch (state) {
    case State::Queued:
        return Tr::tr("Queued");
    case State::Stalled:
        return Tr::tr("Stalled");
    case State::Starting:
        return Tr::tr("Starting");
    case State::Running:
        return Tr::tr("Running");
    case State::Finished:
        return Tr::tr("Finished");
    case State::Failed:
        return Tr::tr("Failed");
    case State::Stopped:
        return Tr::tr("Stopped");
    case State::Unreachable:
        return Tr::tr("Unreachable");
    case State::Ended:
        break;
    }
    return Tr::tr("Ended");
}

} // namespace tw
