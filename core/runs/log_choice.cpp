#include "runs/log_choice.h"

#include "runs/sources/companion_logs.h"

namespace tw {

RunListing LogChoice::addTo(RunListing listing, const Host& host, const RunContext& context) {
    const RunRecord& record = context.record;
    const Output output = context.task ? context.task->output : Output();
    if (!record.location.logFile.isEmpty())
        listing.logFile = record.location.logFile;
    else if (output.kind == Output::File || output.kind == Output::Terminal)
        listing.logFile = output.path;
    else if (!record.taskLog.isEmpty() && host.has(record.taskLog, FileInfo::File))
        listing.logFile = record.taskLog;
    if (std::exchange(m_accompanied, listing.logFile) != listing.logFile || m_companionsDue.hasExpired()) {
        m_companions = companionLogs(host, listing.logFile);
        m_companionsDue.setRemainingTime(std::chrono::seconds(30));
    }
    listing.companionLogs = m_companions;
    const QString other = context.task                        ? output.otherPath
                          : listing.logFile == record.taskLog ? record.otherTaskLog
                                                              : QString();
    if (!other.isEmpty() && other != listing.logFile && !m_companions.contains(other) &&
        host.has(other, FileInfo::File))
        listing.companionLogs += other;
    return listing;
}

} // namespace tw
