#pragma once

#include "base/process.h"

#include <chrono>
#include <map>
#include <mutex>

namespace tw {

/// The files that processes keep open for writing, such as logs and event files. Any thread may ask.
///
/// Learning a handle's name can get in the way of a program that closes the file and renames it in that instant, as
/// trainers do with checkpoints. So only handles that stay open are asked about, and each of them seldom.
class WrittenFiles {
public:
    enum Scope : quint8 {
        Lasting, ///< Leaves out, for a few seconds, what the process has opened since the last call.
        AlsoNew,
    };

    [[nodiscard]] QStringList of(const ProcessId& id, Scope scope = Lasting);

private:
    using Time = std::chrono::steady_clock::time_point;
    struct OpenFile {
        Time due;     ///< When to ask for its name. The handle's number may pass to another file unseen.
        QString path; ///< Empty if it is not known, or not a file.
    };
    using OpenFiles = std::map<quint64, OpenFile>;

    std::mutex m_mutex;
    std::map<ProcessId, OpenFiles> m_known;
};

} // namespace tw
