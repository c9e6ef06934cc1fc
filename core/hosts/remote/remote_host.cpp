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

/// Takes each answer from `known` where it is there, and the others from one call of `askHost`.
template <typename Question, typename Known, typename Ask>
auto knownOrAsked(const QList<Question>& questions, Known known, Ask askHost) {
    const auto found = mapped(questions, known);
    QList<Question> open;
    for (qsizetype index = 0; index < questions.size(); ++index) {
        if (!found[index])
            open += questions[index];
    }
    auto asked = open.isEmpty() ? decltype(askHost(open))() : askHost(open);
    return mapped(found, [&](const auto& answer) { return answer ? *answer : asked.takeFirst(); });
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

QList<Result<QList<FileInfo>>> RemoteHost::listAll(const QStringList& folders) const {
    return knownOrAsked(
        folders, [this](const QString& folder) { return answerIn(fetched().listings, folder); },
        [this](const QStringList& open) { return m_statCache.listAll(open); });
}

QList<Result<FileInfo>> RemoteHost::statAll(const QStringList& paths) const {
    QList<Result<FileInfo>> answers = knownOrAsked(
        paths, [this](const QString& path) { return answerIn(fetched().infos, path); },
        [this](const QStringList& open) { return m_statCache.statAll(open); });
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

QList<Result<QByteArray>> RemoteHost::readAll(const QList<FileSpan>& spans) const {
    const auto askHost = [this](const QList<FileSpan>& open) {
        ShellRequest request{.resumesInsideFrom = 0};
        for (const auto& [path, span] : open) {
            request.commands += wire::onSpan("bytes", path, span);
            request.paths += path;
        }
        QList<Result<QByteArray>> parts;
        for (const wire::Reply& reply : m_connection.askAll(request))
            parts += wire::bytesIn(reply, open[parts.size()].first, open[parts.size()].second);
        return parts;
    };
    return knownOrAsked(
        spans, [this](const FileSpan& each) { return fetched().bytesOf(each.first, each.second); }, askHost);
}

Result<qint64> RemoteHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    if (const QString stored = storedPanePath(*this, path); !stored.isEmpty())
        return platform::readFile(stored, offset, into);
    qint64 done = 0;
    for (bool hasMore = true; hasMore;) {
        const qint64 length = qMin(std::ssize(into) - done, kLongestRead);
        const Result<QByteArray> bytes = readAll({{path, {offset + done, length}}}).first();
        if (!bytes)
            return bytes.problem();
        std::ranges::copy(*bytes, into.begin() + done);
        done += bytes->size();
        hasMore = bytes->size() == length && done < std::ssize(into);
    }
    return done;
}

bool RemoteHost::isCopied(const QString& path) const {
    return m_copies && m_processes.isLasting(path) && !isPaneCopy(*this, path);
}

bool RemoteHost::hasCopyOf(const QString& path, const Span& span) const {
    return span.length >= kLeastWorthChecking && isCopied(path) &&
           m_copies->read({name(), path}, {span.offset, kLeastWorthChecking}).size() == kLeastWorthChecking;
}

Result<qint64> RemoteHost::readFollowed(const QString& path, qint64 offset, std::span<char> into) const {
    const Span span{offset, std::ssize(into)};
    QByteArray known =
        isCopied(path) && !fetched().bytesOf(path, span) ? m_copies->read({name(), path}, span) : QByteArray();
    if (known.size() < kLeastWorthChecking)
        known.clear();
    if (!known.isEmpty()) {
        const wire::Reply reply = m_connection.ask(wire::onSpan("checksum", path, {offset, known.size()}), {path});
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
    QList<QByteArray> parts;
    for (const Result<QByteArray>& part :
         readAll(mapped(spans, [&](const Span& span) { return FileSpan(path, span); }))) {
        if (!part)
            return part.problem();
        parts += *part;
    }
    return parts;
}

QHash<QString, QByteArray> RemoteHost::fetchTogether(const QList<FileInfo>& files) const {
    const auto spans = mapped(files, [](const FileInfo& file) { return FileSpan(file.path, {0, file.size}); });
    QHash<QString, QByteArray> contents;
    for (qsizetype index = 0; const Result<QByteArray>& bytes : readAll(spans)) {
        if (const FileInfo& file = files[index++]; bytes && bytes->size() == file.size)
            contents.insert(file.path, *bytes);
    }
    return contents;
}

Result<QList<qint64>> RemoteHost::countLinesByBlock(const QString& path, const Span& span, qint64 block) const {
    if (isPaneCopy(*this, path))
        return Host::countLinesByBlock(path, span, block);
    if (span.length == 0)
        return QList<qint64>();
    const wire::Reply reply =
        m_connection.ask(wire::onSpan("lines", path, span) + ' ' + QByteArray::number(block), {path});
    const auto counts =
        mapped(reply.output.trimmed().split('\n'), [](const QByteArray& count) { return count.toLongLong(); });
    if (reply.status != wire::Reply::Fine ||
        counts.size() != (span.offset + span.length - 1) / block - span.offset / block + 1)
        return wire::problemOf(reply.status, path);
    return counts;
}

bool RemoteHost::mayHold(const QString& path, const Span& span, const QByteArray& regex) const {
    return isPaneCopy(*this, path) ||
           m_connection.ask(wire::onSpan("matches", path, span) + ' ' + wire::quoted(regex), {path}).output != "0\n";
}

std::optional<FoundLines> RemoteHost::findLines(const QString& path, const Span& span,
                                                const QByteArrayList& texts) const {
    if (isPaneCopy(*this, path))
        return std::nullopt;
    QByteArray request = wire::onSpan("log_lines", path, span);
    for (const QByteArray& text : texts)
        request += " -e " + wire::quoted(text);
    const QByteArrayList rows = m_connection.askAll({.commands = {request}, .paths = {path}, .resumesInsideFrom = 0})
                                    .first()
                                    .output.split('\n');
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
        return cleanPath(path);
    return m_realPaths.get(path, [&]() -> QString {
        const std::optional<QString> known = answerIn(fetched().realPaths, path);
        if (QString real = known ? *known : wire::realPathIn(m_connection.ask(wire::askRealPath(path), {path}));
            !real.isEmpty())
            return real;
        const QString parent = parentOf(path);
        return parent == path ? path : cleanPath(joinPath(canonical(parent), baseName(path)));
    });
}

QStringList RemoteHost::canonicalEntries(const QStringList& paths) const {
    // Only the few that are links need a readlink process.
    const QList<bool> areLinks = knownOrAsked(
        paths, [this](const QString& path) { return answerIn(fetched().links, path); },
        [this](const QStringList& open) {
            return mapped(m_connection.askAll({mapped(open, wire::askIfLink), open}), wire::isLinkIn);
        });
    QStringList real;
    for (const QString& path : paths)
        real += areLinks[real.size()] ? canonical(path) : path;
    return real;
}

std::optional<qint64> RemoteHost::freeBytes(const QString& path) const {
    return m_freeBytes.get(path, [&] {
        const auto known = answerIn(fetched().freeBytes, path);
        return known ? *known : wire::freeBytesIn(m_connection.ask(wire::askFreeBytes(path), {path}));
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
