#pragma once

#include "base/file_system.h"
#include "hosts/procfs/proc_text.h"

// Writes commands for the shell of a remote host, and parses its output. The shell's side is resources/far_side.sh.
namespace tw::wire {

/// Quotes any text as one word, on one line. All outside text in a command must pass through this.
[[nodiscard]] QByteArray quoted(const QByteArray& word);
[[nodiscard]] QByteArray quoted(const QString& word);
/// A function's name and its quoted arguments.
[[nodiscard]] QByteArray call(const QByteArray& function, const QStringList& arguments);
/// A call of a function whose first arguments are PATH OFFSET LENGTH.
[[nodiscard]] QByteArray onSpan(const QByteArray& function, const QString& path, const Span& span);
/// Removes doubled and trailing slashes. Empty unless the path is absolute.
[[nodiscard]] QString tidyPath(const QString& path);

struct Reply {
    enum Status : qint16 { Lost = -1, Fine = 0, Failed = 1, Missing = 2, Denied = 3, NotRegular = 4 };

    int status = Lost;
    QByteArray output = {};
};

// Three questions about a path, each with the reading of its reply.
[[nodiscard]] QByteArray askIfLink(const QString& path);
[[nodiscard]] inline bool isLinkIn(const Reply& reply) { return reply.status != Reply::Fine; }
[[nodiscard]] QByteArray askRealPath(const QString& path);
/// Empty if the path does not exist.
[[nodiscard]] QString realPathIn(const Reply& reply);
[[nodiscard]] QByteArray askFreeBytes(const QString& path);
[[nodiscard]] std::optional<qint64> freeBytesIn(const Reply& reply);
/// Reads the reply to `bytes`.
Result<QByteArray> bytesIn(const Reply& reply, const QString& path, const Span& span);

/// A line that the shell prints after its token, perhaps in the middle of other output.
struct Frame {
    QByteArray before; ///< The output since the previous frame.
    QByteArrayList words;

    bool operator==(const Frame&) const = default;
};

class FrameSplitter {
public:
    explicit FrameSplitter(const QByteArray& token) : m_mark(token + ' ') {}

    /// The frames that these bytes complete.
    [[nodiscard]] QList<Frame> feed(QByteArrayView bytes);
    [[nodiscard]] qsizetype pendingBytes() const { return m_pending.size(); }
    /// The output since the last frame, without an end that may be the start of the next frame.
    [[nodiscard]] QByteArray pendingOutput() const { return m_pending.left(m_searched); }

private:
    QByteArray m_mark;
    QByteArray m_pending;
    qsizetype m_searched = 0; ///< No mark begins before this.
};

/// Fetches the output of a command that is run again and again, so that only the lines that changed travel.
class DeltaDecoder {
public:
    /// `name` is the shell variable that keeps the previous output.
    explicit DeltaDecoder(QByteArray name) : m_name(std::move(name)) {}

    /// A command that runs `command`, and prints how its output has changed.
    [[nodiscard]] QByteArray request(const QByteArray& command);
    /// The whole output. Nothing if the reply is malformed, in which case the next request fetches every line.
    [[nodiscard]] std::optional<QByteArray> decode(const Reply& reply);

private:
    QByteArray m_name;
    QList<QByteArray> m_lines;
    qint64 m_lastRequest = 0;
    qint64 m_decodedRequest = -1; ///< The number of the request whose output is in m_lines.
};

/// The output of `greet`.
struct Greeting {
    qint64 nowSeconds = 0;
    QString system;  ///< As `uname -s` names it. Empty if that is missing.
    QString lacking; ///< Utilities that are needed and not there.
    QString machineName;
    User user;
    qint64 bootMs = 0;
    KernelUnits units = {};
    QString home;
};
[[nodiscard]] Greeting parseGreeting(const QByteArray& output);

/// The output of `stat_all`.
struct StatResults {
    QMap<QString, FileInfo> files;
    QMap<QString, int> failures; ///< A Reply::Status, by query: `L/folder` or `S/file`.

    Result<QList<FileInfo>> list(const QString& folder) const;
    Result<FileInfo> stat(const QString& path) const;
};
/// Nothing if the output is truncated.
[[nodiscard]] std::optional<StatResults> parseStatResults(const QByteArray& output);

[[nodiscard]] Problem problemOf(int status, const QString& path);

} // namespace tw::wire
