#pragma once

#include "base/language.h"
#include "formats/console/log_query.h"

#include <QStringList>

#include <variant>

namespace tw::cli {

enum ExitStatus : quint8 { Done = 0, CouldNot = 1, WrongCall = 2, EndedBadly = 3, TimedOut = 4 };

struct Options {
    QString command;
    QString target;      ///< RUN or FOLDER, as typed.
    QStringList targets; ///< Every RUN, for `compare`.
    std::optional<Language> language;
    bool json = false;
    QString logFile;
    QString host; ///< From --host or --ray.
    bool onlyMine = false;
    std::optional<qint64> explainedPid;
    QStringList tags;
    bool csv = false;
    std::optional<qint64> tail;
    PatternPtr grep;
    bool follow = false;
    bool watch = false;
    bool yes = false;
    bool force = false;
    bool afterCheckpoint = false;
    QStringList stopOn;
    std::optional<double> graceSeconds;
    std::optional<double> stallSeconds;
    std::optional<double> timeoutSeconds;
};

/// Also installs the language. Returns an exit status instead after printing the help, the version or an error.
[[nodiscard]] std::variant<Options, ExitStatus> parseOptions(const QStringList& arguments);

} // namespace tw::cli
