// Imitates the processes of an ms-swift job. Tests link to it as `python`, and its arguments decide which process it
// imitates:
//
//   python bin/swift sft FLAGS                             the wrapper, which only waits
//   python -m torch.distributed.run swift/cli/sft.py FLAGS  with NPROC_PER_NODE: starts ranks in their own sessions
//   python swift/cli/sft.py FLAGS                          trains, and forks a loader worker
//
// STANDIN_STUBBORN ignores SIGTERM, STANDIN_NO_EVENTS writes no event file, and STANDIN_GATE names a file that must
// exist before the run's folder is made. The loss is NaN while the file `nan` exists. STANDIN_RESUME is the step to
// resume from, and STANDIN_PAUSE_MS is the time that one step takes.
//
// With STANDIN_SAVE_STEPS, SIGTERM makes it save a checkpoint. The save takes as long as that many steps, and continues
// while the file `slow-disk` exists. As in PyTorch, a trainer fails when its loader worker dies. The launcher restarts
// failed ranks STANDIN_RESTARTS times. With STANDIN_SHUTDOWN_MS, the launcher passes SIGTERM on and kills its ranks
// that much later, as torchrun does after 30 s.
//
// On Windows, Ctrl-C takes the place of SIGTERM, and the loader worker is spawned as `multiprocessing` does it.
//
// With STANDIN_ACTS, a script does what standin_script.h describes.
// Any other script only waits, after writing an event file to STANDIN_EVENTS if that is set and it has rank 0.
#include "standin_script.h"

#include "base/documents.h"
#include "base/json_writer.h"
#include "base/paths.h"
#include "model/flags.h"
#include "model/program.h"
#include "support/event_encoding.h"
#include "support/standin_system.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSysInfo>
#include <QThread>

#include <csignal>

namespace tw {
namespace {

constexpr unsigned kLifeSeconds = 120; ///< So that no stand-in is left behind if a test is killed.
constexpr int kSteps = 2000;

void append(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (file.open(QIODevice::Append))
        file.write(bytes);
}

volatile std::sig_atomic_t gotSigterm = 0; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void catchSigterm() {
    std::signal(standin::kPoliteSignal, [](int) { gotSigterm = 1; });
}

void runLauncher(const QStringList& words) {
    const QStringList command = QStringList{words[0], "-u"} + words.mid(3);
    const int shutdownMs = qEnvironmentVariableIntValue("STANDIN_SHUTDOWN_MS");
    if (shutdownMs > 0)
        catchSigterm();
    QMap<qint64, int> ranks;
    for (int rank = 0; rank < qEnvironmentVariableIntValue("NPROC_PER_NODE"); ++rank)
        ranks.insert(standin::spawn(command, rank), rank);
    int restarts = qEnvironmentVariableIntValue("STANDIN_RESTARTS");
    for (std::optional<QDeadlineTimer> shutdown; !ranks.isEmpty(); QThread::msleep(5)) {
        if (const auto ended = standin::takeEndedChild()) {
            const int rank = ranks.take(ended->first);
            if (ended->second && !gotSigterm && restarts-- > 0) {
                std::fputs("Restarting a rank\n", stderr);
                ranks.insert(standin::spawn(command, rank), rank);
            }
        }
        if (!gotSigterm || (shutdown && !shutdown->hasExpired()))
            continue;
        for (const qint64 rank : ranks.keys())
            standin::endChild(rank, shutdown.has_value());
        shutdown.emplace(shutdownMs);
    }
}

void runWrapper(const QStringList& words) {
    QStringList flags = words.mid(3);
    if (flags.value(0).endsWith(".yaml")) {
        QFile file(flags.takeFirst());
        if (!file.open(QIODevice::ReadOnly))
            qFatal("The configuration cannot be read");
        const QVariantMap config = parseYamlMap(view(file.readAll())).valueOr({});
        for (auto entry = config.begin(); entry != config.end(); ++entry)
            flags << "--" + entry.key() << entry->toString();
    }
    const QStringList launcher =
        qEnvironmentVariableIsSet("NPROC_PER_NODE") ? QStringList{"-m", "torch.distributed.run"} : QStringList();
    const QStringList child =
        QStringList{words[0]} + launcher + QStringList{"/lib/swift/cli/" + words[2] + ".py"} + flags;
    std::fprintf(stderr, "run sh: `%s`\n", child.join(' ').toUtf8().constData());
    standin::spawn(child);
}

QString makeFolder(const Flags& flags) {
    while (qEnvironmentVariableIsSet("STANDIN_GATE") && !QFile::exists(qEnvironmentVariable("STANDIN_GATE")))
        QThread::msleep(20);
    const QVariant given = flagValue(flags, "output_dir");
    QString folder = QDir().absoluteFilePath(given.isValid() ? given.toString() : "output/tiny");
    if (flagValue(flags, "add_version") != false) {
        folder += u"/v%1-20260101-120000"_s.arg(QDir(folder).entryList({"v*"}).size());
        std::fprintf(stderr, "[INFO:swift] output_dir: %s\n", folder.toUtf8().constData());
    }
    QDir().mkpath(folder + "/runs");
    QJsonObject settings{{"swift_version", "4.5.2"}, {"split_dataset_ratio", 0}};
    for (const Flag& flag : flags)
        settings[flag.name] = QJsonValue::fromVariant(flag.value);
    append(folder + "/args.json", QJsonDocument(settings).toJson());
    return folder;
}

QString eventFileIn(const QString& folder) {
    return folder + u"/events.out.tfevents.%1.%2.%3.0"_s.arg(QDateTime::currentSecsSinceEpoch())
                        .arg(QSysInfo::machineHostName())
                        .arg(QCoreApplication::applicationPid());
}

void runScript() {
    if (const QString folder = qEnvironmentVariable("STANDIN_EVENTS");
        !folder.isEmpty() && qEnvironmentVariableIntValue("RANK") == 0) {
        QDir().mkpath(folder);
        append(eventFileIn(folder), encode::scalarRecord(double(QDateTime::currentSecsSinceEpoch()), 7, "loss", 2));
    }
    std::fputs("Script has begun\n", stderr);
    QThread::sleep(kLifeSeconds);
}

/// Saves as the Trainer does on SIGTERM. The save stops if the loader worker dies.
void saveCheckpoint(const QString& folder, qint64 worker, int pauseMs) {
    const QString marker = folder + "/checkpoint-is-incomplete.txt";
    QDir().mkpath(folder);
    append(marker, "x");
    append(folder + "/pytorch_model.bin", "x");
    for (int left = qEnvironmentVariableIntValue("STANDIN_SAVE_STEPS"); left > 0 || QFile::exists("slow-disk");
         --left) {
        QThread::msleep(pauseMs);
        standin::failIfWorkerDied(worker);
        append(folder + "/optimizer.pt", "x");
    }
    append(folder + "/scheduler.pt", "x");
    append(folder + "/trainer_state.json", "{}");
    QFile::remove(marker);
}

void train(const QStringList& words) {
    const Flags flags = parseFlags(words);
    if (qEnvironmentVariableIsSet("STANDIN_STUBBORN"))
        std::signal(standin::kPoliteSignal, SIG_IGN);
    const qint64 worker = words.contains("--multiprocessing-fork") ? 0 : standin::startWorker(words[0]);
    if (worker != 0 && qEnvironmentVariableIsSet("STANDIN_SAVE_STEPS"))
        catchSigterm();
    if (worker == 0 || qEnvironmentVariableIntValue("RANK") != 0) {
        for (const QDeadlineTimer end(std::chrono::seconds{kLifeSeconds}); !gotSigterm && !end.hasExpired();)
            QThread::msleep(20);
        return;
    }
    const QString folder = makeFolder(flags);
    const QString events = eventFileIn(folder + "/runs");
    const int steps = flagValue(flags, "max_steps").isValid() ? flagValue(flags, "max_steps").toInt() : kSteps;
    const int pauseMs =
        qEnvironmentVariableIsSet("STANDIN_PAUSE_MS") ? qEnvironmentVariableIntValue("STANDIN_PAUSE_MS") : 50;
    for (int step = qEnvironmentVariableIntValue("STANDIN_RESUME") + 1; step <= steps;
         ++step, QThread::msleep(pauseMs)) {
        if (gotSigterm) {
            saveCheckpoint(folder + u"/checkpoint-%1"_s.arg(step - 1), worker, pauseMs);
            return;
        }
        const double loss = QFile::exists("nan") ? qQNaN() : 1 + 2.0 / step;
        if (!qEnvironmentVariableIsSet("STANDIN_NO_EVENTS"))
            append(events, encode::scalarRecord(double(QDateTime::currentMSecsSinceEpoch()) / 1000, step, "train/loss",
                                                float(loss)));
        append(folder + "/logging.jsonl",
               uR"({"loss": %1, "global_step/max_steps": "%2/%3"})"_s.arg(QString::fromStdString(exactNumber(loss)))
                       .arg(step)
                       .arg(steps)
                       .toUtf8() +
                   '\n');
        std::fprintf(stderr, "\rTrain: %3d%%|  | %d/%d [00:01<00:01, 20.00it/s]", 100 * step / steps, step, steps);
    }
}

} // namespace
} // namespace tw

int main(int argc, char** argv) {
    const QStringList words = tw::standin::begin(argc, argv, tw::kLifeSeconds);
    if (words.value(1).endsWith("bin/swift")) {
        tw::runWrapper(words);
    } else if (words.value(1) == "-m" && words.value(2).startsWith("torch")) {
        tw::runLauncher(words);
    } else if (qEnvironmentVariableIsSet("STANDIN_ACTS")) {
        return tw::actAsScript(qEnvironmentVariable("STANDIN_ACTS").split(' '));
    } else if (!words.join(' ').contains("swift/cli/") && !words.contains("--multiprocessing-fork")) {
        tw::runScript();
    } else {
        tw::train(words);
        return 0;
    }
    tw::standin::waitForChildren();
    return 0;
}
