#pragma once

#include "hosts/remote/wire.h"

#include <QSet>

#include <chrono>
#include <deque>
#include <list>
#include <memory>

namespace tw {

/// Commands for the remote shell that travel together. Each command is one line, and gets one reply.
struct ShellRequest {
    enum Mode : quint8 {
        Repeatable, ///< Goes to the worker. If it is slow there, it is interrupted and runs again detached.
        Optional,   ///< Goes to the worker. If it is slow there, it fails.
        Detached,   ///< Runs in a process of its own from the start, and so is never interrupted.
        Once,       ///< Like Detached, but fails when the link is lost, where the others are sent again.
    };

    QByteArrayList commands;
    QStringList paths = {}; ///< The files that the commands touch, which tell on which mounts they may block.
    Mode mode = Repeatable;
    /// If set, a request that is sent again keeps the replies that have arrived. The commands from this index on print
    /// the same each time, so even a part of a reply is kept.
    std::optional<qsizetype> resumesInsideFrom = {};
};

struct ShellTimeouts {
    std::chrono::milliseconds slowRequest{2'000}; ///< Without output, after which a request must leave the worker.
    std::chrono::milliseconds noAnswer{90'000};   ///< To any request, after which the host counts as unreachable.
    std::chrono::seconds heartbeatPause{5};
};

/// Our half of the protocol that `serve` in far_side.sh describes: it decides which request is sent where, and matches
/// the output to the requests. It does no input or output, reads no clock, and is not thread-safe.
///
/// While a detached request waits on a mount, later requests for that mount are detached too, so a dead mount blocks
/// the worker only once.
class RequestQueue {
public:
    /// More requests for a mount wait here, because each one that is blocked keeps about five processes on the host.
    static constexpr int kMostDetachedPerMount = 12;

    struct Entry {
        enum State : quint8 { Unsent, InWorker, Detached, Finished };

        ShellRequest request;
        QByteArray line;
        qint64 id = 0;
        State state = Unsent;
        bool wasSlow = false;
        QSet<QString> mounts = {};
        std::chrono::nanoseconds silence{0};
        QByteArray base64Output = {};
        QByteArray keptOutput = {};      ///< What an earlier connection has brought of the next reply.
        QList<wire::Reply> replies = {}; ///< Once Finished, one a command. They are Lost if the request has failed.
    };
    using EntryPtr = std::shared_ptr<Entry>;

    explicit RequestQueue(const ShellTimeouts& timeouts) : m_timeouts(timeouts) {}

    [[nodiscard]] std::shared_ptr<const Entry> add(const ShellRequest& request);
    /// Call it when a new shell starts, with that shell's token.
    void startShell(const QByteArray& token) { m_shell = {.token = token, .splitter = wire::FrameSplitter(token)}; }
    /// True if so much has arrived through that shell that the link is worth trying again at once.
    bool loseShell();

    /// The lines that are to be sent now.
    [[nodiscard]] QByteArray takeOutgoing();
    /// Takes what has arrived during a wait of that length, which may be nothing. True if a request has finished.
    bool receive(QByteArrayView bytes, std::chrono::nanoseconds waited);
    /// The output of `greet`, once it has arrived.
    [[nodiscard]] std::optional<QByteArray> takeGreeting() { return std::exchange(m_shell.greeting, {}); }
    /// The count of the user's sessions in a WSL distribution, if a new one has arrived.
    [[nodiscard]] std::optional<int> takeSessionCount() { return std::exchange(m_shell.sessionCount, {}); }

    /// True if requests have been waiting for too long, and none has been answered meanwhile.
    [[nodiscard]] bool isUnanswered() const { return m_shell.silence >= m_timeouts.noAnswer; }
    /// The size of the longest reply that is still arriving.
    [[nodiscard]] qsizetype unfinishedBytes() const;

private:
    /// What holds for one connection only.
    struct Shell {
        QByteArray token = {};
        wire::FrameSplitter splitter{QByteArray()};
        std::optional<QByteArray> greeting = {};
        std::optional<int> sessionCount = {};
        bool hasWorker = false;
        bool isReplacementDue = false;
        std::deque<EntryPtr> inWorker = {}; ///< In the order in which the worker answers.
        QByteArray workerOutput = {};       ///< Since its last reply.
        QSet<QString> mountPoints = {};     ///< Known only once a worker has been replaced.
        std::chrono::nanoseconds silence{0};
        qint64 keptBytes = 0; ///< Output that will not have to travel again.
    };

    void addReply(Entry& entry, const wire::Frame& status, const QByteArray& output);
    /// Takes the replies in the output of a detached request. Returns what there is of the next one.
    QByteArray takeDetachedOutput(Entry& entry);
    void keepPartOfReply(const EntryPtr& entry);
    void takeFrame(const wire::Frame& frame);
    void takeDetachedFrame(const wire::Frame& frame);
    void noteWorkerOutput();
    void abandonWorker();
    void findMounts(Entry& entry) const;

    ShellTimeouts m_timeouts;
    Shell m_shell;
    std::list<EntryPtr> m_entries; ///< Oldest first.
    qint64 m_lastId = 0;
};

} // namespace tw
