#include "hosts/remote/container_host.h"

#include "hosts/remote/connecting_program.h"

#include <QDateTime>

namespace tw {

void ContainerHost::reconnect() const {
    RemoteHost::reconnect();
    if (m_outside->outage())
        m_outside->reconnect();
}

bool ContainerHost::fetchLog() const {
    constexpr std::chrono::seconds kPause(2);
    constexpr std::chrono::seconds kTimeout(15);
    const QString from =
        m_lastStamp.isEmpty() ? u"--tail=1000000"_s : QString("--since="_L1 + QLatin1StringView(m_lastStamp));
    const QString engine = m_spec.ssh.isEmpty() ? findConnectingProgram(m_spec.engine) : m_spec.engine;
    const CommandResult result =
        m_outside->commands()->run({engine, u"logs"_s, u"--timestamps"_s, from, m_spec.container}, kTimeout);
    const bool isCut =
        result.output.size() >= CommandResult::kLargestOutput || result.outcome == CommandResult::TimedOut;
    m_fetchDue.setRemainingTime(kPause);
    if (result.outcome != CommandResult::Succeeded && !isCut)
        return false;
    QList<QByteArray> lines = result.output.split('\n');
    const QByteArray fragment = lines.takeLast();
    const auto stampOf = [](const QByteArray& line) { return line.left(qMax<qsizetype>(0, line.indexOf(' '))); };
    std::ranges::stable_sort(lines, {}, stampOf); // The engine's two streams arrive in any order.
    qsizetype repeats = m_linesAtStamp;
    bool hasNews = false;
    for (const QByteArray& line : std::as_const(lines)) {
        const QByteArray stamp = stampOf(line);
        const QDateTime time = QDateTime::fromString(QLatin1StringView(stamp), Qt::ISODateWithMs);
        if (!time.isValid() || stamp < m_lastStamp || (stamp == m_lastStamp && repeats-- > 0))
            continue;
        if (std::exchange(m_lastStamp, stamp) != stamp)
            m_linesAtStamp = repeats = 0;
        ++m_linesAtStamp;
        m_log.append(line.mid(stamp.size() + 1) + '\n', time.toMSecsSinceEpoch());
        hasNews = true;
    }
    const QByteArray stamp = stampOf(fragment);
    if (const QDateTime time = QDateTime::fromString(QLatin1StringView(stamp), Qt::ISODateWithMs);
        fragment.size() >= CommandResult::kLargestOutput / 2 && !hasNews && time.isValid()) {
        // One line is longer than an answer, and would never arrive whole. Go on a millisecond after it.
        const QByteArray next = time.addMSecs(1).toString(u"yyyy-MM-ddTHH:mm:ss.zzz").toLatin1();
        m_log.append(fragment.mid(stamp.size() + 1) + '\n', time.toMSecsSinceEpoch());
        m_lastStamp = next + stamp.mid(next.size());
        m_linesAtStamp = 0;
        hasNews = true;
    }
    return isCut && hasNews;
}

QList<Result<FileInfo>> ContainerHost::statAll(const QStringList& paths) const {
    QList<Result<FileInfo>> answers = RemoteHost::statAll(paths);
    if (const qsizetype index = paths.indexOf(kLog); index >= 0) {
        const std::scoped_lock lock(m_logMutex);
        for (bool isDue = m_fetchDue.hasExpired(); isDue;)
            isDue = fetchLog();
        answers[index] = m_log.info(kLog);
    }
    return answers;
}

Result<qint64> ContainerHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    if (path != kLog)
        return RemoteHost::read(path, offset, into);
    const std::scoped_lock lock(m_logMutex);
    return m_log.read(offset, into);
}

// NOLINTBEGIN(bugprone-parent-virtual-call): the far side does not have that file
Result<QList<QByteArray>> ContainerHost::readSpans(const QString& path, const QList<Span>& spans) const {
    return path == kLog ? Host::readSpans(path, spans) : RemoteHost::readSpans(path, spans);
}

Result<QList<qint64>> ContainerHost::countLinesByBlock(const QString& path, const Span& span, qint64 block) const {
    return path == kLog ? Host::countLinesByBlock(path, span, block) : RemoteHost::countLinesByBlock(path, span, block);
}
// NOLINTEND(bugprone-parent-virtual-call)

} // namespace tw
