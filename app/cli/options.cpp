#include "options.h"

#include "base/licences.h"
#include "base/literals.h"
#include "console.h"
#include "engine/guard.h"
#include "hosts/clusters/ray_api.h"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace tw::cli {
namespace {

struct Usage {
    Q_DECLARE_TR_FUNCTIONS(Usage)
};

QString helpText() {
    return Usage::tr("Usage: trainwatch-cli COMMAND [OPTIONS]\n"
                     "\n"
                     "  tasks [--mine]                          the training jobs that are running or queued\n"
                     "  runs FOLDER                             the runs under a folder\n"
                     "  status RUN [--watch]                    one run, whole\n"
                     "  scalars RUN [--tag TAG]... [--csv]      every point\n"
                     "  log RUN [--tail N] [--follow]           the log, with progress bars folded\n"
                     "          [--grep REGEX]                  only the lines that match, with their numbers\n"
                     "  stop RUN [--yes] [--grace S] [--force]  end exactly that task\n"
                     "           [--after-checkpoint]           once its next checkpoint is whole\n"
                     "  wait RUN [--timeout S]                  return when it ends, and send notifications\n"
                     "           [--stop-on KIND,...]           stop it on such a finding, as zero_loss,non_finite\n"
                     "  report RUN                              an account of it in Markdown\n"
                     "  compare RUN... [--csv]                  the settings that differ, and results\n"
                     "\n"
                     "RUN is a run's folder, its logging folder, an event file, a log file, a pid,\n"
                     "slurm:JOBID or ray:JOBID. HOST:RUN is one on another host.\n"
                     "HOST is an SSH alias or user@host, docker/NAME or podman/NAME, or ALIAS/docker/NAME.\n"
                     "\n"
                     "  --json           print JSON\n"
                     "  --host HOST      look there, not on this machine\n"
                     "  --ray URL        ask this Ray dashboard, with the token in RAY_AUTH_TOKEN\n"
                     "  --log FILE       the run's console log, if it is kept elsewhere\n"
                     "  --stall-after S  call a live run stalled after so long without a step\n"
                     "  --lang en|zh     the language of messages\n"
                     "  --help, --version");
}

ExitStatus mistake(const QString& message) {
    printError(message);
    printError(Usage::tr("See trainwatch-cli --help."));
    return WrongCall;
}

/// The options that each command takes, beside --json, --lang, --host and --ray.
const QMap<QString, QStringList>& commands() {
    const auto onRun = [](const QString& own) { return QString(own + " log stall-after"_L1).split(u' '); };
    static const QMap<QString, QStringList> all{
        {u"tasks"_s, {u"mine"_s}},
        {u"runs"_s, {}},
        {u"status"_s, onRun(u"watch"_s)},
        {u"scalars"_s, onRun(u"tag csv"_s)},
        {u"log"_s, onRun(u"tail follow grep"_s)},
        {u"stop"_s, onRun(u"yes grace force after-checkpoint"_s)},
        {u"wait"_s, onRun(u"timeout stop-on grace"_s)},
        {u"report"_s, onRun({})},
        {u"compare"_s, {u"csv"_s, u"stall-after"_s}},
    };
    return all;
}

} // namespace

std::variant<Options, ExitStatus> parseOptions(const QStringList& arguments) {
    QCommandLineParser parser;
    for (const QString& name : u"json mine csv follow watch yes force after-checkpoint version"_s.split(u' '))
        parser.addOption(QCommandLineOption(name));
    for (const QString& name : u"host ray lang log tag tail grace grep timeout stop-on stall-after"_s.split(u' '))
        parser.addOption({name, {}, name});
    parser.addOption(QCommandLineOption(QStringList{u"h"_s, u"help"_s}));
    const bool isWellFormed = parser.parse(QStringList{u"trainwatch-cli"_s} + arguments);

    Options options;
    options.language = parseLanguage(parser.value(u"lang"_s));
    setLanguage(options.language.value_or(systemLanguage()));
    if (!isWellFormed)
        return mistake(parser.errorText());
    if (parser.isSet(u"lang"_s) && !options.language)
        return mistake(Usage::tr("--lang takes en or zh."));
    if (parser.isSet(u"help"_s) || parser.isSet(u"version"_s)) {
        printLines(parser.isSet(u"help"_s)
                       ? helpText()
                       : "trainwatch-cli "_L1 + QCoreApplication::applicationVersion() + u'\n' + licenceNotice());
        return Done;
    }

    const QStringList words = parser.positionalArguments();
    options.command = words.value(0);
    options.target = words.value(1);
    if (!commands().contains(options.command))
        return mistake(words.isEmpty() ? Usage::tr("No command was given.")
                                       : Usage::tr("There is no command \"%1\".").arg(options.command));
    const bool takesTarget = options.command != "tasks"_L1;
    options.targets = words.mid(1);
    if (options.command == "compare"_L1 && (options.targets.isEmpty() || options.targets.contains(QString())))
        return mistake(Usage::tr("compare takes some runs, or a folder of runs."));
    if ((words.size() != (takesTarget ? 2 : 1) && options.command != "compare"_L1) ||
        (takesTarget && options.target.isEmpty()))
        return mistake(
            (takesTarget ? Usage::tr("%1 takes one run or folder.") : Usage::tr("%1 takes no run or folder."))
                .arg(options.command));
    for (const QString& name : parser.optionNames()) {
        if (!u"json lang host ray"_s.split(u' ').contains(name) && !commands()[options.command].contains(name))
            return mistake(Usage::tr("%1 has no option --%2.").arg(options.command, name));
    }

    options.json = parser.isSet(u"json"_s);
    options.logFile = parser.value(u"log"_s);
    const bool isRay = parser.isSet(u"ray"_s);
    options.host = isRay ? ray::dashboardName(parser.value(u"ray"_s)) : parser.value(u"host"_s);
    if (isRay && parser.isSet(u"host"_s))
        return mistake(Usage::tr("Choose one of --host and --ray."));
    if (isRay && options.host.isEmpty())
        return mistake(Usage::tr("--ray takes the address of a dashboard, such as http://head:8265."));
    if (parser.isSet(u"host"_s) && options.host.isEmpty())
        return mistake(describe({Problem::BadHostName}));
    options.onlyMine = parser.isSet(u"mine"_s);
    options.tags = parser.values(u"tag"_s);
    options.csv = parser.isSet(u"csv"_s);
    options.follow = parser.isSet(u"follow"_s);
    options.watch = parser.isSet(u"watch"_s);
    options.yes = parser.isSet(u"yes"_s);
    options.force = parser.isSet(u"force"_s);
    if (options.json && options.csv)
        return mistake(Usage::tr("Choose one of --json and --csv."));
    bool isValid = true;
    if (parser.isSet(u"tail"_s) && ((options.tail = parser.value(u"tail"_s).toLongLong(&isValid)) < 0 || !isValid))
        return mistake(Usage::tr("--tail takes a number of lines."));
    if (parser.isSet(u"grep"_s)) {
        options.grep = std::make_shared<const LogPattern>(parser.value(u"grep"_s),
                                                          LogPattern::Options{.isRegex = true, .matchesCase = true});
        if (const QString error = options.grep->error(); !error.isEmpty())
            return mistake(Usage::tr("--grep takes a regular expression: %1").arg(error));
    }
    for (const auto& [name, seconds] :
         {std::pair(u"grace"_s, &options.graceSeconds), std::pair(u"timeout"_s, &options.timeoutSeconds),
          std::pair(u"stall-after"_s, &options.stallSeconds)}) {
        if (!parser.isSet(name))
            continue;
        *seconds = parser.value(name).toDouble(&isValid);
        if (!isValid || !(*seconds >= 0 && *seconds <= 1e9))
            return mistake(Usage::tr("--%1 takes a number of seconds.").arg(name));
    }
    options.afterCheckpoint = parser.isSet(u"after-checkpoint"_s);
    for (const QString& kinds : parser.values(u"stop-on"_s))
        options.stopOn += kinds.split(u',');
    if (std::ranges::any_of(options.stopOn, [](const QString& kind) { return !Guard::knownKinds().contains(kind); }))
        return mistake(Usage::tr("--stop-on takes some of: %1").arg(Guard::knownKinds().join(u',')));
    static const QRegularExpression partOfJob(uR"(\bslurm:(\d+)\+\d+\z)"_s);
    if (const auto part = partOfJob.match(options.target);
        part.hasMatch() && (options.command == "stop"_L1 || !options.stopOn.isEmpty()))
        return mistake(
            Usage::tr("A heterogeneous job is stopped only as a whole. Name it as slurm:%1.").arg(part.captured(1)));
    return options;
}

} // namespace tw::cli
