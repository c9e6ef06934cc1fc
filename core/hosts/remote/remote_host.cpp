#include "hosts/remote/remote_host.h"

#include "base/lists.h"
#include "base/paths.h"
#include "hosts/pane_copies.h"
#include "platform/files.h"

#include <QCryptographicHash>

namespace tw {
namespace {

/// Other requests wait while this much travels.
constexpr qint64 kLongestRead = 4 * kMiB;
/// A checksum costs a round trip, so fewer bytes than these are simply fetched again.
constexpr qint64 kLeastWorthChecking = 4 * kKiB;

QByteArray onSpan(const QByteArray& function, const QString& path, const Span& span) {
    const QString tidy = wire::tidyPath(path);
    return tidy.isEmpty() ? "(exit 2)"
                          : wire::call(function, {tidy, QString::number(span.offset), QString::number(span.length)});
}

/// `run` in far_side.sh prints the output, and then the exit status on a line of its own.
CommandResult commandResultOf(const wire::Reply& reply) {
    constexpr int kKilled = 128 + 9;
    const qsizetype newline = reply.output.lastIndexOf('\n');
    if (reply.status != wire::Reply::Fine || newline < 0)
        return {reply.status == wire::Reply::Missing ? CommandResult::NotStarted : CommandResult::TimedOut};
    const QByteArray status = reply.output.mid(newline + 1);
    return {status == "0"               ? CommandResult::Succeeded
            : status.toInt() == kKilled ? CommandResult::TimedOut
                                        : CommandResult::Failed,
            reply.output.left(newline)};
}

} // namespace

QList<Result<FileInfo>> RemoteHost::statAll(const QStringList& paths) const {
    QList<Result<FileInfo>> answers = m_statCache.statAll(paths);
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QString stored = storedPanePath(*this, paths[index]);
        if (stored.isEmpty())
            continue;
        if (const Result<FileInfo> copy = platform::statFile(stored)) {
            FileInfo info = *copy;
            info.path = paths[index];
            info.modifiedMs += clockOffsetMs();
            answers[index] = info;
        }
    }
    return answers;
}

Result<qint64> RemoteHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    if (const QString stored = storedPanePath(*this, path); !stored.isEmpty())
        return platform::readFile(stored, offset, into);
    qint64 done = 0;
    for (bool hasMore = true; hasMore;) {
        const qint64 length = qMin(std::ssize(into) - done, kLongestRead);
        const wire::Reply reply = m_connection.ask(onSpan("bytes", path, {offset + done, length}), {path});
        if (reply.status != wire::Reply::Fine || reply.output.size() > length)
            return wire::problemOf(reply.status, path);
        std::ranges::copy(reply.output, into.begin() + done);
        done += reply.output.size();
        hasMore = reply.output.size() == length && done < std::ssize(into);
    }
    return done;
}

bool RemoteHost::isCopied(const QString& path) const {
    return m_copies && m_processes.isLasting(path) && !isPaneCopy(*this, path);
}

Result<qint64> RemoteHost::readFollowed(const QString& path, qint64 offset, std::span<char> into) const {
    QByteArray known = isCopied(path) ? m_copies->read({name(), path}, {offset, std::ssize(into)}) : QByteArray();
    if (known.size() < kLeastWorthChecking)
        known.clear();
    if (!known.isEmpty()) {
        const wire::Reply reply = m_connection.ask(onSpan("checksum", path, {offset, known.size()}), {path});
        if (!reply.output.startsWith(QCryptographicHash::hash(known, QCryptographicHash::Md5).toHex())) {
            known.clear();
            if (reply.status == wire::Reply::Fine)
                m_copies->forget({name(), path});
        }
    }
    std::ranges::copy(known, into.begin());
    const std::span<char> rest = into.subspan(size_t(known.size()));
    if (rest.empty())
        return known.size();
    const auto count = read(path, offset + known.size(), rest);
    if (!count)
        return count.problem();
    keepFollowed(path, offset + known.size(), {rest.data(), *count});
    return known.size() + *count;
}

void RemoteHost::keepFollowed(const QString& path, qint64 offset, QByteArrayView bytes) const {
    if (isCopied(path))
        m_copies->add({name(), path}, offset, bytes);
}

Result<QList<QByteArray>> RemoteHost::readSpans(const QString& path, const QList<Span>& spans) const {
    if (isPaneCopy(*this, path))
        return Host::readSpans(path, spans);
    const auto commands = mapped(spans, [&](const Span& span) { return onSpan("bytes", path, span); });
    QList<QByteArray> parts;
    for (const wire::Reply& reply : m_connection.askAll({commands, {path}})) {
        if (reply.status != wire::Reply::Fine || reply.output.size() > spans[parts.size()].length)
            return wire::problemOf(reply.status, path);
        parts += reply.output;
    }
    return parts;
}

QHash<QString, QByteArray> RemoteHost::fetchTogether(const QList<FileInfo>& files) const {
    const auto commands = mapped(files, [](const FileInfo& file) {
        return onSpan("bytes", file.path, {0, file.size});
    });
    QHash<QString, QByteArray> contents;
    for (qsizetype index = 0;
         const wire::Reply& reply : m_connection.askAll({commands, mapped(files, &FileInfo::path)})) {
        if (const FileInfo& file = files[index++];
            reply.status == wire::Reply::Fine && reply.output.size() == file.size)
            contents.insert(file.path, reply.output);
    }
    return contents;
}

Result<QList<qint64>> RemoteHost::countLinesByBlock(const QString& path, const Span& span, qint64 block) const {
    if (isPaneCopy(*this, path))
        return Host::countLinesByBlock(path, span, block);
    if (span.length == 0)
        return QList<qint64>();
    const wire::Reply reply = m_connection.ask(onSpan("lines", path, span) + ' ' + QByteArray::number(block), {path});
    const auto counts =
        mapped(reply.output.trimmed().split('\n'), [](const QByteArray& count) { return count.toLongLong(); });
    if (reply.status != wire::Reply::Fine ||
        counts.size() != (span.offset + span.length - 1) / block - span.offset / block + 1)
        return wire::problemOf(reply.status, path);
    return counts;
}

bool RemoteHost::mayHold(const QString& path, const Span& span, const QByteArray& regex) const {
    return isPaneCopy(*this, path) ||
           m_connection.ask(onSpan("matches", path, span) + ' ' + wire::quoted(regex), {path}).output != "0\n";
}

std::optional<FoundLines> RemoteHost::findLines(const QString& path, const Span& span,
                                                const QByteArrayList& texts) const {
    if (isPaneCopy(*this, path))
        return std::nullopt;
    QByteArray request = onSpan("log_lines", path, span);
    for (const QByteArray& text : texts)
        request += " -e " + wire::quoted(text);
    const QByteArrayList rows = m_connection.ask(request, {path}).output.split('\n');
    // The last row is the line that the far side has added after the span. Without it, something failed there.
    if (rows.size() < 2 || !rows.at(rows.size() - 2).endsWith(":File \"end"))
        return std::nullopt;
    FoundLines found;
    for (const QByteArray& row : rows.first(rows.size() - 1)) {
        const qsizetype colon = row.indexOf(':');
        found.lines.append({row.left(colon).toLongLong(), row.mid(colon + 1)});
    }
    found.lineEnds = found.lines.takeLast().first - 2;
    return found;
}

QString RemoteHost::canonical(const QString& path) const {
    if (!m_processes.isLasting(path) || wire::tidyPath(path).isEmpty())
        return QDir::cleanPath(path);
    return m_realPaths.get(path, [&]() -> QString {
        const QByteArray word = wire::quoted(path);
        const wire::Reply reply = m_connection.ask("[ -e " + word + " ] && readlink -f " + word, {path});
        if (reply.status == wire::Reply::Fine && reply.output.startsWith('/'))
            return QFile::decodeName(reply.output.chopped(1));
        const QString parent = parentOf(path);
        return parent == path ? path : QDir::cleanPath(joinPath(canonical(parent), baseName(path)));
    });
}

QStringList RemoteHost::canonicalEntries(const QStringList& paths) const {
    // Only the few that are links need a readlink process.
    const auto commands =
        mapped(paths, [](const QString& path) -> QByteArray { return "[ ! -L " + wire::quoted(path) + " ]"; });
    QStringList real;
    for (const wire::Reply& reply : m_connection.askAll({commands, paths})) {
        const QString& path = paths[real.size()];
        real += reply.status == wire::Reply::Fine ? path : canonical(path);
    }
    return real;
}

std::optional<qint64> RemoteHost::freeBytes(const QString& path) const {
    return m_freeBytes.get(path, [&]() -> std::optional<qint64> {
        const QList<QByteArray> figures =
            m_connection.ask(wire::call("stat -f -c '%b %a %S' --", {path}), {path}).output.trimmed().split(' ');
        if (figures.size() != 3 || figures[0] == "0") // Some mounts report no size.
            return std::nullopt;
        return qint64(figures[1].toULongLong() * figures[2].toULongLong());
    });
}

CommandResult RemoteHost::run(const QStringList& command, std::chrono::milliseconds timeout) const {
    if (m_connection.reach())
        return {CommandResult::TimedOut};
    const QString seconds = QString::number(std::chrono::ceil<std::chrono::seconds>(timeout).count());
    const wire::Reply reply =
        m_connection.ask(wire::call("run", QStringList{seconds} + command), {}, ShellRequest::Once);
    return logged(commandResultOf(reply), command);
}

} // namespace tw
