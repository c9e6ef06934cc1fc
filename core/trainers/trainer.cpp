#include "trainers/trainer.h"

#include "base/documents.h"
#include "base/numbers.h"
#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// What the choices in a profile's `job` section can use.
QVariantMap jobValues(const Invocation& invocation, const Flags& flags, const QMap<QString, QString>& environment) {
    const QString first = invocation.arguments.value(0);
    QVariantMap values = settingsOf(flags);
    for (const auto& [name, value] : environment.asKeyValueRange())
        values["env."_L1 + name] = value;
    values.insert({{u"SUBCOMMAND"_s, invocation.subcommand},
                   {u"ARGUMENTS"_s, invocation.arguments.join(u' ')},
                   {u"CONFIG_ARGUMENT"_s, isConfigName(first) ? first : QString()}});
    return values;
}

std::optional<qint64> positiveCount(const QString& text) {
    const qint64 count = wholeOf(text.toDouble());
    return count > 0 ? std::optional(count) : std::nullopt;
}

} // namespace

std::optional<Invocation> Trainer::recognise(const Program& program) const {
    static const QRegularExpression assignment(uR"(^\+{0,2}([A-Za-z][\w.]*=))"_s);
    for (const CommandRule& rule : m_profile.commands) {
        std::optional<Invocation> invocation = rule.match(program);
        if (!invocation)
            continue;
        QStringList& words = invocation->arguments;
        for (qsizetype index = 1; m_profile.hasOverrides && index < words.size() && isConfigName(words[0]); ++index) {
            if (!words[index].startsWith(u'-') && words[index].contains(u'='))
                words[index].prepend("--"_L1);
        }
        if (m_profile.takesAssignments) // Hydra marks a new setting with `+` or `++`.
            words.replaceInStrings(assignment, uR"(--\1)"_s);
        return invocation;
    }
    return std::nullopt;
}

QString Trainer::configFile(const Invocation& invocation) const {
    return m_profile.configFile.of(jobValues(invocation, parseFlags(invocation.arguments), {}));
}

JobPlan Trainer::planOf(const Invocation& invocation, const Flags& flags,
                        const QMap<QString, QString>& environment) const {
    const QVariantMap values = jobValues(invocation, flags, environment);
    const QString type = m_profile.jobTaskType.of(values);
    return {.taskType = type.isEmpty() ? m_profile.defaultTaskType : type,
            .isTaskTypeDefault = type.isEmpty(),
            .model = m_profile.jobModel.of(values),
            .outputDir = m_profile.jobOutputDir.of(values),
            .defaultOutputRoot = m_profile.defaultOutputRoot,
            .addsVersion = m_profile.addsVersion.of(values) == "true"_L1,
            .loggingDir = m_profile.jobLoggingDir.of(values),
            .resultsDir = m_profile.resultsFolder.of(values)};
}

Flags Trainer::interpreted(Flags flags) const {
    for (Flag& flag : flags) {
        if (!m_profile.jsonFlags.contains(flag.name))
            continue;
        if (const auto mapping = parseJsonObject(view(flag.value.toString().toUtf8())))
            flag.value = *mapping;
    }
    return flags;
}

QString Trainer::versionOf(const QString& folderName) const {
    return m_profile.versionFolder.capture(folderName).value_or(QString());
}

bool Trainer::ownsFolder(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) const {
    return !m_profile.neverFolder.matches(baseName(folder)) &&
           FolderSign::anyFits(m_profile.folderSigns, host, folder, entries);
}

RunPlan Trainer::planOf(const QVariantMap& settings) const {
    QVariantMap values = settings;
    values[u"HAS_SETTINGS"_s] = !settings.isEmpty();
    const QString validates = m_profile.hasValidationSet.of(values);
    return {.taskType = m_profile.taskType.of(values),
            .model = m_profile.model.of(values),
            .outputDir = m_profile.outputDir.of(values),
            .maxSteps = positiveCount(m_profile.maxSteps.of(values)),
            .loggingSteps = positiveCount(m_profile.loggingSteps.of(values)),
            .hasValidationSet = validates.isEmpty() ? std::nullopt : std::optional(validates == "true"_L1),
            .endsWithItsLastStep = m_profile.endsWithItsLastStep};
}

SavePlan Trainer::savePlanOf(const QVariantMap& settings) const {
    const auto ask = [&](Choice Profile::*choice) {
        QString answer = (m_profile.*choice).of(settings);
        for (const Trainer* other : allTrainers())
            answer = answer.isEmpty() ? (other->profile().*choice).of(settings) : answer;
        return answer.isEmpty() ? QVariant() : answer;
    };
    const QVariant isHigherBetter = ask(&Profile::isHigherBetter);
    return {.isOff = ask(&Profile::savesNever).toBool(),
            .interval = ask(&Profile::saveInterval).toDouble(),
            .keptCount = ask(&Profile::keptCount).toLongLong(),
            .bestTag = ask(&Profile::bestTag).toString(),
            .isHigherBetter = isHigherBetter.isValid() ? std::optional(isHigherBetter.toBool()) : std::nullopt,
            .savesOnSignal = ask(&Profile::savesOnSignal).toBool(),
            .mayStopEarly = ask(&Profile::mayStopEarly).toBool(),
            .savesOnEachNode = ask(&Profile::savesOnEachNode).toBool(),
            .omitsOptimizer = ask(&Profile::omitsOptimizer).toBool()};
}

RunFiles Trainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                          const QVariantMap& settings) const {
    const auto find = [&](const QList<PathPattern>& patterns) {
        QStringList paths;
        for (const PathPattern& pattern : patterns)
            std::ranges::transform(pattern.find(host, entries), std::back_inserter(paths), &FileInfo::path);
        return paths;
    };
    // Logs of several launches have their times in their names, so the last is the newest.
    QString log;
    for (qsizetype index = 0; log.isEmpty() && index < m_profile.logFiles.size(); ++index) {
        const QStringList logs = find({m_profile.logFiles[index]});
        log = logs.value(logs.size() - 1);
    }
    RunFiles files{.loggingDir = find(m_profile.loggingDirs).value(0, folder),
                   .eventDirs = QStringList{folder} + find(m_profile.eventDirs),
                   .rowsFile = find(m_profile.rowsFiles).value(0),
                   .logFile = log,
                   .documents = find(m_profile.documents)};
    code().adjustFiles(files, host, folder, entries, settings);
    const QString savedIn = files.documents.isEmpty() ? folder : parentOf(files.documents.first());
    for (const auto& [name, keys] : m_profile.savedSettings) {
        files.savedSettings += entryNamed(entries, name);
        if (savedIn != folder)
            files.savedSettings += joinPath(savedIn, name);
    }
    files.savedSettings.removeAll(QString());
    return files;
}

QMap<QString, QString> Trainer::rolesIn(const Curves& curves) const {
    QMap<QString, QString> roles;
    for (const auto& [role, pattern] : m_profile.roles) {
        for (const auto& [tag, curve] : curves.asKeyValueRange()) {
            if (!roles.contains(role) && !curve.line.isEmpty() && pattern.matches(tag))
                roles[role] = tag;
        }
    }
    return roles;
}

QStringList Trainer::checkpointFolders(const QString& run, QVariantMap settings) const {
    settings[u"RUN"_s] = run;
    QStringList folders;
    for (const Choice& folder : m_profile.checkpointFolders)
        folders += folder.of(settings);
    return folders.isEmpty() ? QStringList{run} : folders;
}

std::optional<KnownCommand> recogniseCommand(const QStringList& argv) {
    const auto program = programOf(argv);
    if (!program)
        return std::nullopt;
    const Program started = launchedBy(*program).value_or(*program);
    for (const Trainer* trainer : allTrainers()) {
        if (const auto invocation = trainer->recognise(started))
            return KnownCommand{trainer, *invocation};
    }
    return std::nullopt;
}

const Trainer* readConsoleLine(std::string_view line, ConsoleFigures& report) {
    const Fields dict = dictFields(line);
    const auto readsDict = [&](const DictRule& rule) { return rule.read(dict, report); };
    const auto readsLine = [&](const LineRule& rule) { return rule.read(line, report); };
    for (const Trainer* trainer : allTrainers()) {
        const Profile& profile = trainer->profile();
        if (dict.empty() ? contains(line, profile.marker) &&
                               (std::ranges::any_of(profile.lines, readsLine) || profile.code.readLine(line, report))
                         : std::ranges::any_of(profile.dicts, readsDict))
            return trainer;
    }
    return nullptr;
}

QString entryNamed(const QList<FileInfo>& entries, const QString& name, FileInfo::Kind kind) {
    const auto entry = std::ranges::find_if(
        entries, [&](const FileInfo& info) { return info.kind == kind && baseName(info.path) == name; });
    return entry == entries.end() ? QString() : entry->path;
}

} // namespace tw
