#pragma once

#include "../common/console.h"
#include "base/language.h"
#include "engine/notices/user_rules.h"
#include "formats/console/log_query.h"

namespace tw::cli {

struct Options {
    QString command;
    QString target;      ///< RUN or FOLDER, as typed.
    QStringList targets; ///< Every RUN, for `compare`.
    bool json = false;
    QString logFile;
    QString folder;
    QString host; ///< From --host or --ray.
    bool onlyMine = false;
    bool listsOtherJobs = false;
    std::optional<qint64> explainedPid;
    QStringList tags;
    QString saveFolder;
    QString htmlFile;
    bool csv = false;
    std::optional<qint64> tail;
    std::optional<qint64> limitMiB;
    bool clears = false;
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
    QString under;
    QString atLogin; ///< `on`, `off` or empty.
    bool inBackground = false;
    bool showsStatus = false;
    bool endsWatcher = false;
    bool clearsGuards = false;
    std::optional<UserRule> addedRule;
    QString ruleRun;
    std::optional<qint64> removedRule;
};

/// Also installs the language. Exits instead after printing the help, the version or an error.
[[nodiscard]] Options parseOptions(const QStringList& arguments);

} // namespace tw::cli
