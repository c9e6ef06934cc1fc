#pragma once

#include "base/clock.h"
#include "hosts/held_log.h"
#include "hosts/remote/remote_host.h"

namespace tw {

/// The inside of a container. The log that its engine keeps is shown as the file kLog.
class ContainerHost : public RemoteHost {
public:
    static constexpr auto kLog = "/proc/1/container.log"_L1;

    /// `outside` is where the engine runs.
    ContainerHost(const HostSpec& spec, HostPtr outside, const QString& askpassProgram = {},
                  std::shared_ptr<FileCopies> copies = {})
        : RemoteHost(spec, askpassProgram, std::move(copies)), m_spec(spec), m_outside(std::move(outside)) {}

    void reconnect() const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const override;
    Result<QList<qint64>> countLinesByBlock(const QString& path, const Span& span, qint64 block) const override;

private:
    /// Appends what the engine has logged since the last fetch. True if more remains than fitted into one answer.
    [[nodiscard]] bool fetchLog() const;

    HostSpec m_spec;
    HostPtr m_outside;
    mutable std::mutex m_logMutex;
    mutable HeldLog m_log;
    mutable QByteArray m_lastStamp;
    mutable qsizetype m_linesAtStamp = 0; ///< The next fetch repeats these lines.
    mutable Deadline m_fetchDue;
};

} // namespace tw
