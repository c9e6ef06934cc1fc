#include "base/documents.h"
#include "base/embedded.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "engine/demo/demo_job.h"
#include "formats/events/event.h"
#include "formats/rows/row_reader.h"
#include "trainers/trainer.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRegularExpression>
#include <QSysInfo>
#include <QThread>

#include <cstdio>

namespace tw {
namespace {

constexpr double kSecondsPerStep = 0.8;

bool append(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    return file.open(QIODevice::Append) && file.write(bytes) == bytes.size();
}

void print(const QString& text) {
    std::fputs(text.toUtf8().constData(), stderr);
    std::fflush(stderr); // Windows buffers it when it is a file.
}

void drawBar(qint64 step, qint64 total) {
    const auto clock = [](qint64 steps) {
        return QTime(0, 0).addSecs(int(double(steps) * kSecondsPerStep)).toString(u"mm:ss");
    };
    print(u"\rTrain: %1%|%2| %3/%4 [%5<%6,  %7it/s]"_s.arg(100 * step / total, 3)
              .arg(QString(10 * step / total, u'█').leftJustified(10))
              .arg(step)
              .arg(total)
              .arg(clock(step), clock(total - step))
              .arg(1 / kSecondsPerStep));
}

void printRow(const QByteArray& line) {
    const QVariantMap fields = parseJsonObject(view(line)).valueOr({});
    QStringList parts;
    for (const QString& key : {u"loss"_s, u"eval_loss"_s, u"grad_norm"_s, u"learning_rate"_s, u"rewards/margins"_s,
                               u"eval_rewards/accuracies"_s, u"train_runtime"_s, u"global_step/max_steps"_s}) {
        if (const QVariant value = fields.value(key); value.isValid())
            parts += u"'%1': '%2'"_s.arg(key, isNumber(value) ? QString::number(value.toDouble(), 'g', 4)
                                                              : value.toString());
    }
    print(u'{' + parts.join(", "_L1) + "}\n"_L1);
}

/// The recorded row as a training would have logged it whose weights are no longer finite.
QByteArray withNaN(const QByteArray& line) {
    static const QRegularExpression figure(
        uR"re(("(?:eval_)?(?:loss|grad_norm|rewards/[cmr]\w+|logps/\w+)": )[^,}]+)re"_s);
    return QString::fromUtf8(line).replace(figure, u"\\1NaN"_s).toUtf8();
}

/// The files have the right names, but hold no weights.
bool saveCheckpoint(const QString& runFolder, qint64 step, const QStringList& files) {
    const QDir folder(u"%1/checkpoint-%2"_s.arg(runFolder, QString::number(step)));
    const QByteArray noTensors("\2\0\0\0\0\0\0\0{}", 10);
    return folder.mkpath(u"."_s) && append(folder.filePath(u"model.safetensors"_s), noTensors) &&
           std::ranges::all_of(files, [&](const QString& name) { return append(folder.filePath(name), "{}"); }) &&
           append(folder.filePath(u"trainer_state.json"_s), jsonText(QVariantMap{{u"global_step"_s, step}}));
}

} // namespace

int replayDemo() {
    const QString name = qEnvironmentVariable(kDemoVariable);
    const QVariantMap own = demoJobNamed(name);
    const qint64 headStart = own[u"head_start"_s].toLongLong(); // Written at once, to give curves worth looking at.
    const qint64 loadingSeconds = own[u"loading_seconds"_s].toLongLong();
    const qint64 nanFrom = own[u"nan_from"_s].toLongLong();
    const QDateTime start = QDateTime::currentDateTime();
    const QDir output(QDir::current().filePath("output/"_L1 + name));
    const QString folder =
        output.filePath(u"v%1-%2"_s.arg(output.entryList({u"v*"_s}).size()).arg(start.toString(u"yyyyMMdd-HHmmss")));
    const QString events = u"%1/runs/events.out.tfevents.%2.%3.%4.0"_s.arg(
        folder, QString::number(start.toSecsSinceEpoch()), QSysInfo::machineHostName(),
        QString::number(QCoreApplication::applicationPid()));
    const auto timeOf = [&](qint64 step) {
        return double(start.toMSecsSinceEpoch()) / 1000 + double(loadingSeconds) +
               double(step - headStart) * kSecondsPerStep;
    };
    QVariantMap settings = embeddedJson(u":/demo/args.json"_s).toMap();
    settings[u"output_dir"_s] = folder;
    settings[u"logging_dir"_s] = QString(folder + "/runs"_L1);
    if (!QDir().mkpath(folder + "/runs"_L1) ||
        !append(folder + "/args.json"_L1, jsonText(settings, JsonWriter::Indented)) ||
        !append(events, recordOf({.seconds = timeOf(0) - double(loadingSeconds)})))
        return 1;
    const QVariantMap job = embeddedJson(u":/demo/job.json"_s).toMap();
    print(job[u"first_lines"_s].toString().arg(folder));
    if (nanFrom > 0)
        print(job[u"nan_line"_s].toString().arg(nanFrom));
    print(job[u"loading_line"_s].toString());
    QThread::sleep(ulong(loadingSeconds));

    qint64 step = 0;
    qint64 savedStep = 0;
    for (const QByteArray& recorded : embeddedFile(u":/demo/logging.jsonl"_s).split('\n')) {
        const QByteArray line = nanFrom > 0 && step + 2 >= nanFrom ? withNaN(recorded) : recorded;
        const auto row = readRow(view(line), trainerNamed(job[u"trainer"_s].toString()).profile().rows);
        if (!row || !row->step || !row->maxSteps)
            continue;
        while (step < *row->step) {
            if (++step > headStart)
                QThread::msleep(ulong(kSecondsPerStep * 1000));
            drawBar(step, *row->maxSteps);
        }
        Event event{.seconds = timeOf(step), .step = step};
        for (const auto& [tag, value] : row->values)
            event.values.push_back({.tag = tag.toStdString(), .number = value});
        if (!append(events, recordOf(event)) || !append(folder + "/logging.jsonl"_L1, line + '\n'))
            return 1;
        printRow(line);
        drawBar(step, *row->maxSteps);
        if (step % settings[u"save_steps"_s].toLongLong() == 0 && std::exchange(savedStep, step) != step &&
            !saveCheckpoint(folder, step, job[u"checkpoint_files"_s].toStringList()))
            return 1;
    }
    print(job[u"last_line"_s].toString().arg(QDateTime::currentDateTime().toString(u"yyyy-MM-dd HH:mm:ss")));
    return 0;
}

} // namespace tw
