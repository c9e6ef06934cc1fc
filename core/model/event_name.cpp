#include "model/event_name.h"

#include "base/literals.h"

#include <re2/re2.h>

namespace tw {

bool mayBeEventFile(const QString& name) {
    return name.contains("tfevents"_L1) && !name.startsWith(u'.') && !name.endsWith(".profile-empty"_L1);
}

bool isStandardEventFileName(const QString& name) { return name.contains(".out.tfevents."_L1); }

bool EventWriterName::isFrom(const QString& machineName) const {
    return machine == machineName || machine.startsWith(machineName + u'.') || machineName.startsWith(machine + u'.');
}

bool EventWriterName::fitsStart(qint64 startedMs, qint64 fileModifiedMs) const {
    constexpr qint64 kWholeSecondsSlackMs = 1500;
    constexpr qint64 kLargestClockStepMs = 15LL * 3600 * 1000;
    const qint64 earlyMs = startedMs - seconds * 1000;
    return earlyMs <= kWholeSecondsSlackMs || (earlyMs <= kLargestClockStepMs && fileModifiedMs > startedMs);
}

std::optional<EventWriterName> parseEventName(const QString& name) {
    static const RE2 withPid(R"(tfevents\.(\d{1,12})\.(.+)\.(\d{1,9})\.\d+(?:\D.*)?$)");
    static const RE2 withoutPid(R"(tfevents\.(\d{1,12})\.(.+)$)");
    const std::string text = name.toStdString();
    qint64 seconds = 0;
    qint64 pid = 0;
    std::string machine;
    if (RE2::PartialMatch(text, withPid, &seconds, &machine, &pid))
        return EventWriterName{seconds, QString::fromStdString(machine), pid};
    if (RE2::PartialMatch(text, withoutPid, &seconds, &machine))
        return EventWriterName{seconds, QString::fromStdString(machine), std::nullopt};
    return std::nullopt;
}

} // namespace tw
