#pragma once

#include "base/paths.h"
#include "hosts/local/local_host.h"
#include "model/run_id.h"
#include "runs/log/log_range.h"
#include "runs/run_reader.h"

#include <QTemporaryDir>

#include <atomic>

namespace tw::test {

/// The id of a run on this machine.
inline RunId localId(const QString& key) { return {{}, key}; }

/// This machine as one object, in which a test can override any call on files, processes or commands.
class OverridableHost : public LocalHost, public LocalProcessTable {
public:
    OverridableHost() : LocalProcessTable(static_cast<const Host&>(*this)) {}

    [[nodiscard]] const ProcessTable* processes() const final { return this; }
};

/// This machine, but showing only the processes whose program or working folder is inside the sandbox, so that a test
/// can never touch a real job.
class SandboxHost : public OverridableHost {
public:
    explicit SandboxHost(QString root) : m_root(std::move(root)) {}

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] User currentUser() const override { return pretendedUser.value_or(LocalHost::currentUser()); }
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override {
        return pretendedFreeBytes ? pretendedFreeBytes : LocalHost::freeBytes(path);
    }
    Result<QList<FileInfo>> list(const QString& folder) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;

    std::optional<User> pretendedUser;
    std::optional<qint64> pretendedFreeBytes;
    QString deniedPath; ///< Reading or listing it fails, also for root.
    /// While set, folders called `hanging` block like a dead mount, as does the second MiB of files called `hanging*`.
    std::atomic<bool> isHanging = false;
    bool refusesSignals = false;
    mutable std::atomic<qint64> bytesRead = 0;

private:
    QString m_root;
};

/// A temporary folder, with a space and Chinese in its name.
class Sandbox {
public:
    Sandbox();

    [[nodiscard]] QString path(const QString& relative = {}) const;
    QString write(const QString& relative, const QByteArray& bytes) const;
    QString append(const QString& relative, const QByteArray& bytes) const;
    /// Renames a new file over the old one, as rsync does.
    void replace(const QString& relative, const QByteArray& bytes) const;
    /// A resumable checkpoint of the Trainer, with blank files.
    QString writeCheckpoint(const QString& relative) const;
    /// Copies the recorded ms-swift run of that name, and returns its folder.
    [[nodiscard]] QString copyRun(const QString& name) const;
    [[nodiscard]] DetailPtr load(const QString& folder, const QString& log = {}) const;

    /// Writes a log and indexes all of it.
    [[nodiscard]] LogText logOf(const QByteArray& bytes) const;

private:
    QTemporaryDir m_folder{QDir::tempPath() + u"/训练 test-XXXXXX"_s};
    QString m_root;

public:
    const std::shared_ptr<SandboxHost> host = std::make_shared<SandboxHost>(path());
};

/// Sanitizers reserve terabytes of address space, so a program built with one cannot start under a memory limit.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

[[nodiscard]] QString dataPath(const QString& relative);
[[nodiscard]] QByteArray readFile(const QString& path);
[[nodiscard]] RunContext contextFor(const QString& folder, const QString& log = {});

/// `train/loss` with this value at each step, one second apart from `start`.
[[nodiscard]] QByteArray lossRecords(qint64 first, qint64 last, float value = 1, double start = 1750000000);
constexpr auto kEventFile = "run/events.out.tfevents.1750000000.far-node.41.0";

/// Points as text, so that NaN equals NaN and a failure is readable.
[[nodiscard]] QString dump(const Series& series);
[[nodiscard]] QString dump(const Curves& curves);
[[nodiscard]] QStringList textsOf(const LogRows& rows);
/// A tqdm drawing.
[[nodiscard]] QString drawing(const QString& name, int done, int total = 4);
[[nodiscard]] QByteArray gzipped(const QByteArray& bytes);

} // namespace tw::test
