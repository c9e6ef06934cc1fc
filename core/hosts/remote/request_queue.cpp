#include "hosts/remote/request_queue.h"

#include "base/logging.h"
#include "base/paths.h"

namespace tw {
namespace {

/// Requests wait for the worker in a pipe. A full pipe would block the dispatcher, which then could not replace it.
constexpr qsizetype kLargestWorkerBacklog = 8 * kKiB;

void finishEntry(RequestQueue::Entry& entry) {
    entry.state = RequestQueue::Entry::Finished;
    entry.replies.resize(entry.request.commands.size());
}

/// Asks for the replies that have not arrived.
QByteArray requestLineOf(const RequestQueue::Entry& entry) {
    QByteArrayList commands = entry.request.commands.mid(entry.replies.size());
    if (!entry.keptOutput.isEmpty())
        commands.first() += " | tail -c +" + QByteArray::number(entry.keptOutput.size() + 1);
    return commands.join("; end_reply; ") + "; end_reply\n";
}

void unsendEntry(RequestQueue::Entry& entry) {
    entry.state = RequestQueue::Entry::Unsent;
    entry.silence = {};
    entry.base64Output.clear();
    if (!entry.request.resumesInsideFrom)
        entry.replies.clear();
    entry.line = requestLineOf(entry);
}

} // namespace

std::shared_ptr<const RequestQueue::Entry> RequestQueue::add(const ShellRequest& request) {
    const EntryPtr& entry = m_entries.emplace_back(std::make_shared<Entry>(Entry{request, {}, ++m_lastId}));
    entry->line = requestLineOf(*entry);
    findMounts(*entry);
    return entry;
}

void RequestQueue::findMounts(Entry& entry) const {
    entry.mounts.clear();
    for (QString path : m_shell.mountPoints.isEmpty() ? QStringList() : entry.request.paths) {
        while (!m_shell.mountPoints.contains(path) && parentOf(path) != path)
            path = parentOf(path);
        entry.mounts += path;
    }
}

void RequestQueue::addReply(Entry& entry, const wire::Frame& status, const QByteArray& output) {
    m_shell.keptBytes += entry.request.resumesInsideFrom ? output.size() : 0;
    entry.replies += wire::Reply{status.words.value(1).toInt(), std::exchange(entry.keptOutput, {}).append(output)};
}

QByteArray RequestQueue::takeDetachedOutput(Entry& entry) {
    wire::FrameSplitter splitter(m_shell.token);
    for (const wire::Frame& status : splitter.feed(QByteArray::fromBase64(entry.base64Output)))
        addReply(entry, status, status.before);
    return splitter.pendingOutput();
}

void RequestQueue::keepPartOfReply(const EntryPtr& entry) {
    QByteArray part;
    if (entry->state == Entry::Detached)
        part = takeDetachedOutput(*entry);
    else if (entry->state == Entry::InWorker && entry == m_shell.inWorker.front())
        part = m_shell.workerOutput + m_shell.splitter.pendingOutput();
    if (entry->replies.size() < entry->request.resumesInsideFrom)
        return;
    entry->keptOutput += part;
    m_shell.keptBytes += part.size();
}

bool RequestQueue::loseShell() {
    constexpr qint64 kWorthAnotherLogin = 128 * kKiB;
    for (const EntryPtr& entry : m_entries) {
        if (entry->request.resumesInsideFrom)
            keepPartOfReply(entry);
        const bool isAnswered = entry->replies.size() >= entry->request.commands.size();
        if (!isAnswered)
            unsendEntry(*entry);
        if (isAnswered || entry->request.mode == ShellRequest::Once)
            finishEntry(*entry);
    }
    m_entries.remove_if([](const EntryPtr& entry) { return entry->state == Entry::Finished; });
    return std::exchange(m_shell, {}).keptBytes >= kWorthAnotherLogin;
}

void RequestQueue::abandonWorker() {
    Entry& slow = *m_shell.inWorker.front();
    qCDebug(hostsLog) << "Replacing the remote worker, which is slow on" << slow.request.paths.mid(0, 3);
    for (const EntryPtr& entry : std::exchange(m_shell.inWorker, {}))
        unsendEntry(*entry);
    slow.wasSlow = true;
    if (slow.request.mode == ShellRequest::Optional)
        finishEntry(slow);
    m_shell.hasWorker = false;
    m_shell.isReplacementDue = true;
}

QByteArray RequestQueue::takeOutgoing() {
    if (!m_shell.hasWorker)
        return std::exchange(m_shell.isReplacementDue, false) ? "replace\n" : "";
    QHash<QString, int> detachedByMount;
    const auto countDetached = [&](const Entry& entry) {
        if (entry.state == Entry::Detached && entry.mounts.size() == 1) // Of several mounts, any may be the slow one.
            ++detachedByMount[*entry.mounts.begin()];
    };
    qsizetype backlog = 0;
    for (const EntryPtr& entry : m_entries) {
        countDetached(*entry);
        if (entry->state == Entry::InWorker && entry != m_shell.inWorker.front())
            backlog += entry->line.size();
    }
    QByteArray lines;
    for (const EntryPtr& entry : m_entries) {
        int detached = 0;
        for (const QString& mount : std::as_const(entry->mounts))
            detached = std::max(detached, detachedByMount.value(mount));
        if (entry->state != Entry::Unsent || detached >= kMostDetachedPerMount)
            continue;
        if (detached > 0 || entry->wasSlow || entry->request.mode >= ShellRequest::Detached) {
            entry->state = Entry::Detached;
            countDetached(*entry);
            lines += QByteArray::number(entry->id) + ' ' + entry->line;
            continue;
        }
        backlog += m_shell.inWorker.empty() ? 0 : entry->line.size();
        if (backlog <= kLargestWorkerBacklog) {
            entry->state = Entry::InWorker;
            m_shell.inWorker.push_back(entry);
            lines += "worker " + entry->line;
        }
    }
    return lines;
}

bool RequestQueue::receive(QByteArrayView bytes, std::chrono::nanoseconds waited) {
    m_shell.silence = m_entries.empty() && m_shell.hasWorker ? std::chrono::nanoseconds(0) : m_shell.silence + waited;
    for (const EntryPtr& entry : m_entries) {
        if (entry->state == Entry::Detached || (entry->state == Entry::InWorker && entry == m_shell.inWorker.front()))
            entry->silence += waited;
    }
    for (const wire::Frame& frame : m_shell.splitter.feed(bytes))
        takeFrame(frame);
    if (!bytes.isEmpty() && m_shell.splitter.pendingBytes() > 0)
        noteWorkerOutput();

    if (!m_shell.inWorker.empty() && m_shell.inWorker.front()->silence >= m_timeouts.slowRequest)
        abandonWorker();
    for (const EntryPtr& entry : m_entries) { // A command that is blocked in a driver survives its own time-out.
        if (entry->request.mode == ShellRequest::Once && entry->silence >= m_timeouts.noAnswer)
            finishEntry(*entry);
    }
    return m_entries.remove_if([](const EntryPtr& entry) { return entry->state == Entry::Finished; }) > 0;
}

void RequestQueue::noteWorkerOutput() {
    m_shell.silence = {};
    if (!m_shell.inWorker.empty())
        m_shell.inWorker.front()->silence = {};
}

void RequestQueue::takeFrame(const wire::Frame& frame) {
    const QByteArray& kind = frame.words.first();
    m_shell.workerOutput += frame.before;
    if (!frame.before.isEmpty())
        noteWorkerOutput();
    if ((kind == "greeting" || kind == "heartbeat") && frame.words.size() > 1)
        m_shell.sessionCount = frame.words.at(1).toInt();
    if (kind == "greeting") {
        m_shell.greeting = std::exchange(m_shell.workerOutput, {});
    } else if (kind == "ready") {
        m_shell.hasWorker = true;
        m_shell.mountPoints.clear();
        for (const proc::Mount& mount : proc::parseMounts(std::exchange(m_shell.workerOutput, {})))
            m_shell.mountPoints += mount.point;
        for (const EntryPtr& entry : m_entries)
            findMounts(*entry);
    } else if (kind == "status") {
        const QByteArray output = std::exchange(m_shell.workerOutput, {});
        if (m_shell.inWorker.empty()) // The reply is from an abandoned worker.
            return;
        noteWorkerOutput();
        Entry& entry = *m_shell.inWorker.front();
        addReply(entry, frame, output);
        if (entry.replies.size() == entry.request.commands.size()) {
            finishEntry(entry);
            m_shell.inWorker.pop_front();
        }
    } else if (kind == "part" || kind == "done") {
        takeDetachedFrame(frame);
    }
}

void RequestQueue::takeDetachedFrame(const wire::Frame& frame) {
    const auto found = std::ranges::find(m_entries, frame.words.value(1).toLongLong(), &Entry::id);
    if (found == m_entries.end() || (*found)->state != Entry::Detached)
        return;
    Entry& entry = **found;
    m_shell.silence = entry.silence = {};
    entry.base64Output += frame.words.value(2);
    if (frame.words.first() != "done")
        return;
    takeDetachedOutput(entry);
    finishEntry(entry);
}

qsizetype RequestQueue::unfinishedBytes() const {
    qsizetype longest = m_shell.workerOutput.size() + m_shell.splitter.pendingBytes();
    for (const EntryPtr& entry : m_entries)
        longest = std::max(longest, entry->base64Output.size());
    return longest;
}

} // namespace tw
