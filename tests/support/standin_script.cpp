#include "standin_script.h"

#include "base/literals.h"
#include "base/paths.h"
#include "support/standin_system.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QSaveFile>
#include <QThread>

#include <array>
#include <csignal>
#include <cstdio>

namespace tw {
namespace {

constexpr int kScriptSteps = 5000;
constexpr int kStepMs = 20;

void saveFile(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(parentOf(path));
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !file.commit())
        qFatal("A file cannot be written");
}

void logRow(QJsonArray& history, int step, const QList<std::pair<QString, double>>& figures, bool prints) {
    QJsonObject row{{"step", step}};
    QStringList printed;
    for (const auto& [name, value] : figures) {
        row[name] = value;
        std::array<char, 32> digits{};
        std::snprintf(digits.data(), digits.size(), "%.4g", value);
        printed += u"'%1': '%2'"_s.arg(name, QString::fromLatin1(digits.data()));
    }
    history += row;
    if (prints)
        std::fprintf(stderr, "\n{%s}\n", qPrintable(printed.join(", ")));
}

void stepAsTrainer(QJsonArray& history, int step, const QStringList& acts) {
    const double loss = 1 + 2.0 / step;
    const bool prints = !acts.contains("silent");
    logRow(history, step, {{"loss", loss}, {"learning_rate", 1e-5}, {"epoch", double(step) / kScriptSteps}}, prints);
    if (step % 10 != 0)
        return;
    if (const double seconds = 1 + QRandomGenerator::global()->generateDouble(); acts.contains("evaluate"))
        logRow(history, step,
               {{"eval_loss", loss}, {"eval_runtime", seconds}, {"eval_samples_per_second", 80 / seconds}}, prints);
    const QString out = qEnvironmentVariable("STANDIN_OUT");
    const QString checkpoint = out + u"/checkpoint-%1"_s.arg(step);
    saveFile(checkpoint + "/optimizer.pt", QByteArray(300'000, 'x'));
    const QJsonObject state{{"global_step", step}, {"max_steps", kScriptSteps}, {"log_history", history}};
    saveFile(checkpoint + "/trainer_state.json", QJsonDocument(state).toJson());
    QDir(out + u"/checkpoint-%1"_s.arg(step - 100)).removeRecursively();
}

} // namespace

int actAsScript(const QStringList& acts) {
    const qint64 pid = QCoreApplication::applicationPid();
    const QString libraries = u"env/torch-%1/lib"_s.arg(pid);
    QFile library;
    if (!QDir().mkpath(libraries) || !standin::loadFramework(library, libraries))
        qFatal("The library cannot be loaded");
    if (acts.contains("autograd"))
        standin::startNamedThread("pt_autograd_0");
    const QString logger = u"wandb/offline-run-20260101_120000-%1"_s.arg(pid);
    QFile debugLog(logger + "/logs/debug.log");
    if (acts.contains("wandb")) {
        saveFile(logger + u"/run-%1.wandb"_s.arg(pid), QByteArray(":W&B\xE1\xBE\0", 7));
        saveFile(debugLog.fileName(), {});
        if (!debugLog.open(QIODevice::Append))
            qFatal("The debug log cannot be opened");
    }
    if (acts.contains("csv"))
        saveFile("lightning_logs/version_0/metrics.csv", "epoch,step,train_loss\r\n0,49,1.7\r\n0,99,1.5\r\n");
    if (acts.contains("linger"))
        std::signal(SIGINT, [](int) {});
    QJsonArray history;
    for (int step = 1; step <= kScriptSteps; ++step) {
        if (acts.contains("loop"))
            std::fprintf(stderr, "iter %d: loss %.4f, time 20.1ms\n", step, 1 + 2.0 / step);
        if (acts.contains("held") && step % 10 == 0)
            std::fputs("\r          \r", stderr);
        if (acts.contains("bar"))
            std::fprintf(stderr, "\r%3d%%|  | %d/%d [00:01<00:01, 50.00it/s]", 100 * step / kScriptSteps, step,
                         kScriptSteps);
        if (acts.contains("trainer"))
            stepAsTrainer(history, step, acts);
        if (step == 10)
            std::fputs("Script has begun\n", stderr);
        if (QFile order("exit"); order.size() > 0 && order.open(QIODevice::ReadOnly))
            return order.readAll().toInt();
        if (QFile::exists("crash")) {
            std::fputs(
                "Traceback (most recent call last):\n  File \"/proj/train.py\", line 9, in <module>\n    step()\n"
                "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB\n",
                stderr);
            std::signal(SIGINT, SIG_DFL);
            while (acts.contains("linger") && !QFile::exists("exit"))
                QThread::msleep(kStepMs);
            return 1;
        }
        const QDeadlineTimer end(kStepMs);
        while (acts.contains("compute") && !end.hasExpired() && !QFile::exists("idle")) {
        }
        QThread::msleep(end.remainingTime());
    }
    return 0;
}

} // namespace tw
