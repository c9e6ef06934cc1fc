#include "base/documents.h"
#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "trainers/resume_plan.h"

#include <QDirIterator>

namespace tw::test {
namespace {

/// What the trainers make of a command line, under the names that samples use. The checkpoint is that of step 9.
QVariantMap readingsOfCommand(const QString& line) {
    // The process of an installed command, such as torchrun, starts with its interpreter.
    const QStringList words = QString(line.startsWith("python ") ? line : "python " + line).split(' ');
    const auto known = recogniseCommand(words);
    if (!known)
        return {{"trainer", ""}};
    const Trainer& trainer = *known->trainer;
    const Flags flags = parseFlags(known->invocation.arguments);
    const JobPlan plan = trainer.planOf(known->invocation, flags);
    const ResumePlan resume = resumePlan(trainer, {.seenCommand = words,
                                                   .invocation = known->invocation,
                                                   .flags = flags,
                                                   .checkpoint = "saves/CHECKPOINT",
                                                   .step = 9,
                                                   .isNewest = true});
    return {{"trainer", trainer.name()},
            {"task_type", plan.taskType},
            {"model", plan.model},
            {"output_dir", plan.outputDir},
            {"results_dir", plan.resultsDir},
            {"adds_version", plan.addsVersion},
            {"config_file", trainer.configFile(known->invocation)},
            {"resume", resume.command.join(' ')}};
}

/// The command that resumes a script which only its run's folder ties to the trainer.
QVariantMap readingsOfScript(const QString& trainer, const QString& line) {
    const ResumePlan resume = resumePlan(trainerNamed(trainer),
                                         {.seenCommand = line.split(' '), .checkpoint = "saves/CHECKPOINT", .step = 9});
    return {{"trainer", trainer}, {"resume", resume.command.join(' ')}};
}

/// What a folder with these files shows when it is opened.
QVariantMap readingsOfFiles(const QVariantMap& files, const QString& folder) {
    const Sandbox sandbox;
    for (const auto& [name, text] : files.asKeyValueRange())
        sandbox.write(QDir::cleanPath(folder + '/' + name), text.toString().toUtf8());
    const DetailPtr run = sandbox.load(folder);
    QStringList checkpoints;
    for (const Checkpoint& checkpoint : run->checkpoints)
        checkpoints += (checkpoint.epoch ? u"epoch %1:%2"_s : u"%1:%2"_s)
                           .arg(checkpoint.epoch.value_or(checkpoint.step))
                           .arg(checkpoint.conditionName());
    const auto known = [](const auto& value) { return value ? QVariant(*value) : QVariant(); };
    QVariantMap readings{{"trainer", run->trainer},
                         {"state", stateName(run->state())},
                         {"task_type", run->taskType},
                         {"model", run->model},
                         {"step", known(run->step)},
                         {"max_steps", known(run->maxSteps)},
                         {"has_validation_set", known(run->hasValidationSet)},
                         {"checkpoints", checkpoints.join(' ')}};
    for (const auto& [tag, curve] : run->curves.asKeyValueRange())
        readings["points." + tag] = dump(curve.line);
    for (const auto& [role, tag] : run->roles.asKeyValueRange())
        readings["roles." + role] = tag;
    return readings;
}

/// Runs `trainwatch-cli status --json` on the sandbox's folder `run`, with the profiles in
/// `config/trainwatch/trainers`.
struct StatusWithOwnProfiles {
    explicit StatusWithOwnProfiles(const Sandbox& sandbox) {
        const CommandLineRun run = runCommandLine({"status", "--json", sandbox.path("run")},
                                                  {"XDG_CONFIG_HOME=" + sandbox.path("config"), "LANGUAGE=en"});
        status = parseJsonObject(view(run.output)).valueOr({});
        errors = QString::fromUtf8(run.errors);
    }

    QVariantMap status;
    QString errors;
};

constexpr auto kOwnProfile = R"(
console:
  lines:
    - {text: 'iter ', pattern: '^iter (?P<step>\d+) of (?P<total>\d+):', figures: '(\w+) is (\S+)'}
  signs: {finished: 'all iterations done'}
roles: {loss: cost}
)";
constexpr auto kOwnLog = "iter 1 of 9: cost is 2.5\niter 2 of 9: cost is 1.5\nall iterations done\n";

class ProfilesTest : public QObject {
    Q_OBJECT
private slots:
    void everyBuiltInProfileLoads() {
        QCOMPARE(profileProblems().value(0).detail, "");
        QCOMPARE(std::ssize(allTrainers()), QDir(":/trainers").entryList().size());
        QCOMPARE(allTrainers().back(), &genericTrainer());
    }
    void everyBuiltInProfilePassesTheChecksOnAUsersOwn() {
        const Sandbox sandbox;
        sandbox.write("run/run.log", kOwnLog);
        for (const QFileInfo& file : QDir(":/trainers").entryInfoList())
            sandbox.write("config/trainwatch/trainers/" + file.fileName(), readFile(file.filePath()));
        const StatusWithOwnProfiles program(sandbox);
        QVERIFY2(!program.errors.contains(".yaml"), qPrintable(program.errors));
        QVERIFY(!program.status.isEmpty());
    }

    void samplesAreReadAsExpected_data() {
        QTest::addColumn<QString>("trainer");
        QTest::addColumn<QVariantMap>("sample");
        for (const QFileInfo& file : QDir(":/trainers").entryInfoList()) {
            const QString document = QString::fromUtf8(readFile(file.filePath())).section("\n---\n", 1);
            const QVariantList samples = parseYamlMap(view(document.toUtf8())).valueOr({}).value("samples").toList();
            QVERIFY2(!samples.isEmpty(), qPrintable(file.fileName() + " has no samples"));
            for (const QVariant& entry : samples) {
                const QVariantMap sample = entry.toMap();
                const QString about = sample.value("about", sample.value("command", sample.value("script"))).toString();
                QTest::newRow(qPrintable(file.completeBaseName() + ": " + about)) << file.completeBaseName() << sample;
            }
        }
    }
    void samplesAreReadAsExpected() {
        QFETCH(QString, trainer);
        QFETCH(QVariantMap, sample);
        const QVariantMap readings =
            sample.contains("command") ? readingsOfCommand(sample["command"].toString())
            : sample.contains("script")
                ? readingsOfScript(trainer, sample["script"].toString())
                : readingsOfFiles(sample["files"].toMap(), sample.value("folder", "run").toString());
        QVariantMap expected{{"trainer", trainer}};
        expected.insert(sample["expect"].toMap());
        for (const auto& [name, value] : expected.asKeyValueRange())
            QCOMPARE(QString(name + " = " + readings.value(name).toString()), QString(name + " = " + value.toString()));
    }

    void onlyTheTrainersFolderNamesATrainer() {
        // The text "huggingface" alone is the Hub's cache folder, in which Trackio keeps its databases.
        QStringList names{"swift", "llama", "(?!huggingface\")hugging.?face", "internevo", R"(\btrl\b|(?-i:Trl))"};
        for (const Trainer* trainer : allTrainers()) {
            // At the start of a word, so that `overlap` names no trainer.
            const QString name = QRegularExpression::escape(trainer->name());
            if (trainer != &genericTrainer())
                names += u"(?<![a-z])%1|(?-i:(?<![A-Z])%2)%3"_s.arg(name, name.left(1).toUpper(), name.mid(1));
        }
        const QRegularExpression comment("//.*"); // It may give a trainer as an example.
        const QRegularExpression anyName(names.join('|'), QRegularExpression::CaseInsensitiveOption);
        const QDir root(TEST_DATA "/../..");
        QStringList found;
        for (const char* folder : {"core", "widgets"}) {
            QDirIterator files(root.filePath(folder), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
            QVERIFY(files.hasNext());
            while (files.hasNext()) {
                const QString path = root.relativeFilePath(files.next());
                const auto match = anyName.match(QString::fromUtf8(readFile(files.filePath())).remove(comment));
                if (match.hasMatch() && !path.startsWith("core/trainers/"))
                    found += path + ": " + match.captured();
            }
        }
        QCOMPARE(found.join(", "), "");
    }

    void aUsersProfileReadsANewTrainer() {
        const Sandbox sandbox;
        sandbox.write("run/run.log", kOwnLog);
        QCOMPARE(StatusWithOwnProfiles(sandbox).status["trainer"], "generic");
        sandbox.write("config/trainwatch/trainers/mine.yaml", kOwnProfile);
        const StatusWithOwnProfiles result(sandbox);
        QCOMPARE(result.errors, "");
        QCOMPARE(result.status["trainer"], "mine");
        QCOMPARE(result.status["state"], "finished");
        QCOMPARE(result.status["step"].toInt(), 2);
        QCOMPARE(result.status["max_steps"].toInt(), 9);
        QCOMPARE(result.status["roles"].toMap()["loss"], "cost");
    }

    void aUsersProfileInheritsHowItsBaseIsRead() {
        const Sandbox sandbox;
        sandbox.write("run/trainer_state.json", R"({"global_step": 4, "log_history": [{"step": 4, "loss": 0.5}]})");
        sandbox.write("config/trainwatch/trainers/mine.yaml", "based_on: hf-trainer\nfolder: {signs: {has: mine.txt}}");
        QCOMPARE(StatusWithOwnProfiles(sandbox).status["trainer"], "hf-trainer");
        sandbox.write("run/mine.txt", {});
        const StatusWithOwnProfiles result(sandbox);
        QCOMPARE(result.status["trainer"], "mine");
        QCOMPARE(result.status["step"].toInt(), 4);
    }

    void aBadProfileIsNamedAndTheOthersLoad_data() {
        QTest::addColumn<QByteArray>("profile");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const char* profile, const char* cause) {
            QTest::newRow(name) << QByteArray(profile) << QString(cause);
        };
        row("no YAML", "commands: [", "line ");
        row("a misspelt key", "job: {modle: m}", "unknown key job.modle");
        row("a misspelt key of a rule", "commands: [{scrip: a}]", "commands: unknown key scrip");
        row("a bad pattern", "console: {lines: [{text: a, pattern: 'b('}]}", "console.lines: pattern: missing ): b(");
        row("a wrong type", "order: first", "order: expected a whole number");
        row("unknown code", "code: mine", "code: expected one of hugging_face, ");
        row("an unknown base", "based_on: none", "based_on: expected one of axolotl, generic, hf-trainer, ");
        row("an unknown meaning", "console: {signs: {done: a}}", "console.signs: unknown meaning done");
        row("an empty sign", "console: {signs: {finished: ''}}", "finished: expected a part of one line");
        row("a rule for every line", "console: {lines: {pattern: a}}", "console.lines: text must be");
        row("figures with no step", "console: {lines: {text: a, figures: '(a)(b)'}}", "figures needs two groups");
        row("a folder with a step inside", "checkpoints: {layouts: {name: a, step_key: b}}", "need is_file");
        row("a sign for every folder", "folder: {signs: {lacks: a}}", "folder.signs: expected name, has or holds");
    }
    void aBadProfileIsNamedAndTheOthersLoad() {
        QFETCH(QByteArray, profile);
        QFETCH(QString, cause);
        const Sandbox sandbox;
        sandbox.write("run/run.log", kOwnLog);
        const QString bad = sandbox.write("config/trainwatch/trainers/generic.yaml", profile);
        sandbox.write("config/trainwatch/trainers/mine.yaml", kOwnProfile);
        const StatusWithOwnProfiles result(sandbox);
        QVERIFY2(result.errors.contains(shownPath(bad)), qPrintable(result.errors));
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
        QCOMPARE(result.status["trainer"], "mine");
    }
};

REGISTER_TEST(ProfilesTest);

} // namespace
} // namespace tw::test

#include "profiles_test.moc"
