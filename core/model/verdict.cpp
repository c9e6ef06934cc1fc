#include "model/verdict.h"

#include <QCoreApplication>

namespace tw {
namespace {

struct StateText {
    Q_DECLARE_TR_FUNCTIONS(StateText)
};

} // namespace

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
        return StateText::tr("Queued");
    case State::Stalled:
        return StateText::tr("Stalled");
    case State::Starting:
        return StateText::tr("Starting");
    case State::Running:
        return StateText::tr("Running");
    case State::Finished:
        return StateText::tr("Finished");
    case State::Failed:
        return StateText::tr("Failed");
    case State::Stopped:
        return StateText::tr("Stopped");
    case State::Unreachable:
        return StateText::tr("Unreachable");
    case State::Ended:
        break;
    }
    return StateText::tr("Ended");
}

} // namespace tw
