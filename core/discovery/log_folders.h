#pragma once

#include "hosts/host.h"

namespace tw {

/// The runs that a log may be the console of, for a job that was never seen. A Trainer's folder is recognised by its
/// figures, and a logger's by the name that the log gives it. docs/reference/python-jobs.md has the rules.
[[nodiscard]] QStringList findFoldersOfLog(const Host& host, const QString& log);

} // namespace tw
