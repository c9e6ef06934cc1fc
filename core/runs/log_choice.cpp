#include "runs/log_choice.h"

#include "sources/companion_logs.h"

namespace tw {

RunListing LogChoice::addTo(RunListing listing, const Host& host, const RunContext& context) {
    const RunMemo& memo = context.memo;
    const Output output = context.task ? context.task->output : Output();
    if (!memo.location.logFile.isEmpty())
        listing.logFile = memo.location.logFile;
    else if (output.kind == Output::File || output.kind == Output::Terminal)
        listing.logFile = output.path;
    else if (!memo.taskLog.isEmpty() && host.has(memo.taskLog, FileInfo::File))
        listing.logFile = memo.taskLog;
    if (std::exchange(m_accompanied, listing.logFile) != listing.logFile || m_companionsDue.hasExpired()) {
        m_companions = companionLogs(host, listing.logFile);
        m_companionsDue.setRemainingTime(std::chrono::seconds(30));
    }
    listing.companionLogs = m_companions;
    const QString other = context.task                      ? output.otherPath
                          : listing.logFile == memo.taskLog ? memo.otherTaskLog
                                                            : QString();
    if (!other.isEmpty() && other != listing.logFile && !m_companions.contains(other) &&
        host.has(other, FileInfo::File))
        listing.companionLogs += other;
    return listing;
}

} // namespace tw
