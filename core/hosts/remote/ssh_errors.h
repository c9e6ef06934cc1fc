#pragma once

#include <QString>

namespace tw {

/// Why ssh, or a container engine, has ended.
struct SshError {
    QString message = {}; ///< Its most telling line. Empty if it printed none.
    bool isLoginRefused = false;
    bool isFromProxy = false;        ///< A jump host or another proxy closed the connection.
    bool isFromWindowsShell = false; ///< The login led to cmd or PowerShell, which found no `sh`.
};

[[nodiscard]] SshError parseSshError(const QByteArray& stderrText, int exitCode);

} // namespace tw
