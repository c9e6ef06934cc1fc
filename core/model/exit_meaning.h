#pragma once

#include "base/process.h"

namespace tw {

/// What the exit status of a process says about its end.
struct ExitMeaning {
    enum Kind : quint8 { Success, Failure, Interrupted, Killed };

    Kind kind = Failure;
    QString signature = {}; ///< The name of the cause in resources/failures.json, if the status tells one.
};

[[nodiscard]] ExitMeaning meaningOf(const ProcessExit& exit);

/// One sentence, in the current language.
[[nodiscard]] QString describe(const ProcessExit& exit);

} // namespace tw
