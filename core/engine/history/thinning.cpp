#include "engine/history/thinning.h"

namespace tw {
namespace {

constexpr qint64 kMinuteMs = 60'000;
/// The end of a recording shows what led to a crash, so it is never merged.
constexpr qint64 kExactEndMs = 10 * kMinuteMs;

/// Makes one sample of those in each `spanMs`. It keeps the peaks of memory and power, and the least busy device's low.
void mergeSamples(StoredDatabase& database, qint64 recording, qint64 spanMs) {
    const qint64 endMs = database.numbers("SELECT max(time_ms) FROM samples WHERE recording = ?", {recording}).value(0);
    const QVariantList values{recording, (endMs - kExactEndMs) / spanMs * spanMs, spanMs};
    database.run("INSERT OR REPLACE INTO samples SELECT recording, max(time_ms), max(step), round(avg(gpu_load)), "
                 "min(least_gpu_load), max(gpu_mib), max(gpu_capacity_mib), max(gpu_watts), round(avg(cpu_percent)), "
                 "max(task_mib), max(machine_mib) FROM samples WHERE recording = ?1 AND time_ms < ?2 "
                 "GROUP BY time_ms / ?3 HAVING count(*) > 1",
                 values);
    database.run("DELETE FROM samples WHERE recording = ?1 AND time_ms < ?2 AND time_ms NOT IN "
                 "(SELECT max(time_ms) FROM samples WHERE recording = ?1 AND time_ms < ?2 GROUP BY time_ms / ?3)",
                 values);
}

void dropOldestCopies(StoredDatabase& database, qint64 limit) {
    qint64 bytes = database.numbers("SELECT sum(length(bytes)) FROM summaries").value(0) +
                   database.numbers("SELECT sum(length(bytes)) FROM details").value(0);
    for (const char* sql : {"DELETE FROM details WHERE run = (SELECT run FROM details ORDER BY saved_ms LIMIT 1) "
                            "RETURNING length(bytes)",
                            "DELETE FROM summaries WHERE run = (SELECT run FROM summaries ORDER BY saved_ms LIMIT 1) "
                            "RETURNING length(bytes)"}) {
        for (qint64 freed = 1; bytes > limit && freed > 0; bytes -= freed)
            freed = database.numbers(sql).value(0);
    }
}

} // namespace

void fitHistory(StoredDatabase& database, qint64 limit) {
    if (database.bytes() <= limit)
        return;
    const qint64 wanted = limit / 5 * 4;
    dropOldestCopies(database, wanted / 2);
    const QList<qint64> oldestFirst =
        database.numbers("SELECT id FROM recordings ORDER BY (SELECT max(time_ms) FROM samples WHERE recording = id)");
    for (const qint64 spanMs : {kMinuteMs, 10 * kMinuteMs, 60 * kMinuteMs}) {
        for (const qint64 recording : oldestFirst) {
            if (database.bytes() <= wanted)
                return;
            mergeSamples(database, recording, spanMs);
        }
    }
    for (const qint64 recording : oldestFirst) {
        if (database.bytes() <= wanted)
            return;
        database.run("DELETE FROM samples WHERE recording = ?", {recording});
        database.run("DELETE FROM recordings WHERE id = ?", {recording});
    }
}

} // namespace tw
