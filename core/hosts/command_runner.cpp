#include "hosts/command_runner.h"

#include "base/logging.h"
#include "base/secrets.h"

namespace tw {

CommandResult CommandRunner::logged(CommandResult result, const QStringList& command, const QString& hostName) {
    if (result.outcome != CommandResult::Succeeded) { // The output is left out, because it may hold secrets.
        const char* outcome = result.outcome == CommandResult::NotStarted ? "was not found"
                              : result.outcome == CommandResult::TimedOut ? "timed out"
                                                                          : "failed";
        qCDebug(hostsLog).noquote() << "A command" << outcome << "on"
                                    << (hostName.isEmpty() ? u"this machine"_s : hostName) << "-"
                                    << maskSecrets(command).join(u' ');
    }
    return result;
}

} // namespace tw
