#pragma once

#include "model/flags.h"
#include "model/program.h"

namespace tw {

/// A process that is a trainer's own.
struct Invocation {
    bool isWrapper = false; ///< The command that the user typed, which only starts the others.
    QString subcommand;
    QStringList arguments;      ///< After the subcommand.
    bool isUsersScript = false; ///< Only its flags suggest that it trains.
};

} // namespace tw
