#pragma once

#include "hosts/held_log.h"
#include "hosts/remote/remote_host.h"

namespace tw {

/// The inside of a container. What its first process prints goes to the engine, and is shown as a file.
class ContainerHost : public RemoteHost {
public:
    static constexpr auto kLog = "/proc/1/container.log"_L1;

    /// `outside` is where the engine runs.
    ContainerHost(const HostSpec& place, HostPtr outside, const QString& askpassProgram = {})
        : RemoteHost(place, askpassProgram), m_place(place), m_outside(std::move(outside)) {}

    void reconnect() const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const override;
    Result<QList<qint64>> countLinesByBlock(const QString& path, const Span& span, qint64 block) const override;
    [[nodiscard]] Output outputOf(const Process& process, const QList<Process>& everyone) const override;

private:
    /// True if the engine has more than fitted into one answer.
    [[nodiscard]] bool fetchLog() const;

    HostSpec m_place;
    HostPtr m_outside;
    mutable std::mutex m_logMutex;
    mutable HeldLog m_log;
    mutable QByteArray m_lastStamp;
    mutable qsizetype m_linesAtStamp = 0; ///< The engine gives them again.
    mutable QDeadlineTimer m_fetchDue{0};
};

} // namespace tw
