#pragma once

#include "base/problem.h"

#include <QStringList>

#include <optional>

class QProcess;

// How Trainwatch's two programs start each other, and live in the user's session.
namespace tw::platform {

/// `trainwatch` or `trainwatch-cli`, in the folder of this program.
[[nodiscard]] QString programBesideThis(const QString& name);

/// Call it before startDetached(). The child then outlives this program's terminal, opens none of its own, and holds
/// none of this program's files or pipes.
void prepareToDetach(QProcess& child);
/// Makes the child run `program` while its command line names `alias`, a path in a folder that the caller owns. Call it
/// last before starting.
[[nodiscard]] std::optional<Problem> setProgramUnderAlias(QProcess& child, const QString& program,
                                                          const QString& alias);

/// Leaves the event loop when the user logs out or the system shuts down. Where that sends a signal,
/// quitOnTermination() sees to it, and this does nothing.
void quitAtLogout();
/// Windows lets a window come to the front only if the program that the user has just started allows it.
void letOtherWindowComeToFront();

} // namespace tw::platform
