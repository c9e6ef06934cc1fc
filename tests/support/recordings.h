#pragma once

#include "engine/history/history_store.h"
#include "support/sandbox.h"

namespace tw::test {

/// A sample every five seconds and ten steps. The GPU memory in MiB is the step.
inline Recording recordingOf(qint64 id, qint64 first, qint64 count, const QString& folder = "/run") {
    Recording recording{id, "", "task", folder};
    for (qint64 index = first; index < first + count; ++index)
        recording.samples +=
            UsageSample{1'750'000'000'000 + 5000 * index, 10 * index, {90, 80, 10 * index, {}, {}, 200}};
    return recording;
}

inline QList<UsageSample> storedSamples(const HistoryStore& store, const QString& folder = "/run") {
    RunDetail run;
    run.runDir = folder;
    QList<UsageSample> samples;
    for (const Recording& recording : store.recordingsOf(run).valueOr({}))
        samples += recording.samples;
    return samples;
}

struct StoreRig : Sandbox {
    const HistoryStore store{path("history"), path("settings.ini")};
};

} // namespace tw::test
