// Writes the benchmark's inputs, the same on every machine:
//
//   make_load scalars|tensors|images FOLDER STEPS TAGS   one scalar a record; `images` adds 1 MB of picture a step
//   make_load wandb FOLDER STEPS TAGS                    a row a step, repeated as a summary as wandb-core does
//   make_load files FOLDER FILES TAGS                    one process, which opens a new writer every 10 steps
//   make_load restarts FOLDER LAUNCHES TAGS              a Trainer that makes 120 steps, and resumes 20 steps back
//   make_load log FILE MEGABYTES                         mostly redraws of a bar, with a report each fifth step
//   make_load lines FILE MEGABYTES                       ordinary lines, with a report as each fiftieth
//
// train/loss has a one-step spike of 50 at a third of the way. A number after TAGS gives an event file other noise
// and a learning rate of its own, and raises its curves by that many hundredths.
#include "support/logger_files.h"
#include "support/tensor_record.h"

#include <QDir>
#include <QLocale>

#include <array>
#include <cmath>
#include <random>

namespace {

using namespace tw::encode;

/// The settings with which the Trainer begins each of its files. The learning rate is in units of 1e-5.
QByteArray settingsRecord(double seconds, qint64 resumedStep, unsigned learningRate = 5) {
    QByteArray text = R"({"output_dir": "out", "logging_steps": 1, "seed": 42, "learning_rate": )" +
                      QByteArray::number(learningRate) + "e-05";
    for (int number = 0; number < 120; ++number)
        text += ",\n  \"setting_" + QByteArray::number(number) + "\": " + (number % 2 == 0 ? "false" : "0.5");
    if (resumedStep > 0)
        text += R"(, "resume_from_checkpoint": "out/checkpoint-)" + QByteArray::number(resumedStep) + '"';
    const QByteArray value = field(1, "args/text_summary") + field(8, "\x08\x07" + field(8, text + '}')) +
                             field(9, field(1, field(1, "text")));
    return record(event(seconds, 0, field(5, field(1, value))));
}

void writeEvents(QFile& file, const QByteArray& kind, qint64 steps, int tagCount, unsigned variant) {
    constexpr double kStart = 1.75e9;
    QByteArrayList tags{"train/loss", "train/token_acc", "train/learning_rate", "eval/loss", "eval/token_acc"};
    while (tags.size() < tagCount)
        tags += "train/metric_" + QByteArray::number(tags.size());
    tags.resize(tagCount);
    const QByteArray picture = field(1, "samples") + field(4, field(4, QByteArray(1'000'000, 'p')));
    const QByteArray eachStep = kind == "images" ? record(event(kStart, 1, field(5, field(1, picture)))) : QByteArray();
    const auto scalar = kind == "tensors" ? tensorRecord : scalarRecord;
    file.write(versionRecord(kStart));
    if (variant > 0)
        file.write(settingsRecord(kStart, 0, variant));
    std::mt19937 random(1 + variant);
    for (qint64 step = 1; step <= steps; ++step) {
        double seconds = kStart + 0.5 * double(step);
        const double trend = 0.5 + 0.01 * variant + 2.5 * std::exp(-5.0 * double(step) / double(steps));
        file.write(eachStep);
        for (const QByteArray& tag : tags) {
            const bool isSpike = step == steps / 3 && tag == "train/loss";
            const auto value = float(isSpike ? 50.0 : trend + 0.2 * double(random()) / 0x1p32);
            seconds += 1e-5 * double(1 + random() % 8); // Writers stamp each scalar as they log it.
            file.write(scalar(seconds, step, tag, value));
        }
    }
}

bool writeManyFiles(const QDir& folder, bool areRestarts, qint64 count, int tagCount) {
    const qint64 stride = areRestarts ? 100 : 10;
    std::mt19937 random(1);
    qint64 seconds = 1'750'000'000;
    for (qint64 number = 0; number < count; ++number, seconds += areRestarts ? 300 : 1) {
        const qint64 pid = areRestarts ? 4242 + number : 4242;
        QFile file(folder.filePath(QStringLiteral("events.out.tfevents.%1.gpu-node-01.%2.%3")
                                       .arg(seconds)
                                       .arg(pid)
                                       .arg(areRestarts ? 0 : number)));
        QByteArray bytes = versionRecord(double(seconds));
        if (areRestarts)
            bytes += settingsRecord(double(seconds), number * stride);
        const qint64 last = (number + 1) * stride + (areRestarts && number + 1 < count ? 20 : 0);
        for (qint64 step = number * stride + 1; step <= last; ++step) {
            ++seconds;
            for (int tag = 0; tag < tagCount; ++tag) {
                const double value = step == count * stride / 3 && tag == 0 ? 50.0 : 0.5 + double(random()) / 0x1p34;
                bytes += scalarRecord(double(seconds), step,
                                      tag == 0 ? QByteArray("train/loss") : "train/metric_" + QByteArray::number(tag),
                                      float(value));
            }
        }
        if (!folder.mkpath(".") || !file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            return false;
    }
    return true;
}

void writeWandb(QFile& file, qint64 steps, int tagCount) {
    using namespace tw::test;
    constexpr qint64 kStart = 1'750'000'000;
    QByteArray bytes = blockFile(kWandbSignature, {wandbStart(kStart)});
    std::mt19937 random(1);
    for (qint64 step = 1; step <= steps; ++step) {
        QByteArray row =
            "_step=" + QByteArray::number(step) + " _timestamp=" + QByteArray::number(kStart + step) + ".25";
        for (int tag = 0; tag < tagCount; ++tag) {
            const double value = step == steps / 3 && tag == 0 ? 50.0 : 0.5 + double(random()) / 0x1p32;
            row += (tag == 0 ? QByteArray(" train/loss") : " train/metric_" + QByteArray::number(tag)) + '=' +
                   QByteArray::number(value, 'g', QLocale::FloatingPointShortest);
        }
        const QByteArray items = wandbItems(1, row);
        appendRecord(bytes, field(2, items));
        appendRecord(bytes, field(3, items));
    }
    appendRecord(bytes, wandbExit(0));
    file.write(bytes);
}

void writeLog(QFile& file, qint64 megabytes) {
    const qint64 total = megabytes * 9000;
    std::array<char, 256> line{};
    for (qint64 step = 1; file.pos() < megabytes * 1'000'000; ++step) {
        file.write(line.data(),
                   std::snprintf(line.data(), line.size(),
                                 "\rTrain: %3lld%%|████▌     | %lld/%lld [%lld:%02lld:%02lld<1:02:03,  2.00it/s]",
                                 step * 50 / total, step, 2 * total, step / 7200, step / 120 % 60, step / 2 % 60));
        if (step % 5 == 0)
            file.write(line.data(),
                       std::snprintf(line.data(), line.size(),
                                     "\r%60s\r{'loss': %.6f, 'grad_norm': 1.25, 'learning_rate': 9.9e-05, "
                                     "'global_step/max_steps': '%lld/%lld'}\n",
                                     "", 0.5 + 2.5 * std::exp(-5.0 * double(step) / double(total)), step, 2 * total));
    }
    file.write("\nthe needle\n");
}

/// What a script's loggers print. Each line says INFO.
void writeLines(QFile& file, qint64 megabytes) {
    constexpr std::array kMessages{"data.loader: read shard %u of c4-en (%u rows) in 0.%u s",
                                   "data.packing: packed %u documents into %u sequences, %u dropped as too long",
                                   "comm: all_reduce of bucket %u took %u us on stream %u",
                                   "memory: allocated %u MiB, reserved %u MiB, %u retries",
                                   "cache: prefetched /scratch/cache/part-%u.arrow (%u bytes, queue depth %u)",
                                   "sampler: rank %u drew %u samples from mixture %u"};
    std::mt19937 random(1);
    std::array<char, 256> line{};
    const auto below = [&](unsigned limit) { return unsigned(random() % limit); };
    for (qint64 number = 1; file.pos() < megabytes * 1'000'000; ++number) {
        const qint64 seconds = number / 200;
        file.write(line.data(),
                   std::snprintf(line.data(), line.size(), "2025-06-15 %02lld:%02lld:%02lld,%03lld [INFO] ",
                                 seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, number % 200 * 5));
        const int length =
            number % 50 == 0
                ? std::snprintf(line.data(), line.size(), "step %lld | loss %.4f | lr 9.9e-05 | grad_norm 1.%02u",
                                number / 50, 0.5 + 2.5 * std::exp(-1e-7 * double(number)), below(100))
                : std::snprintf(line.data(), line.size(), kMessages[below(kMessages.size())], below(1000),
                                below(100'000), below(100));
        file.write(line.data(), length);
        file.putChar('\n');
    }
    file.write("the needle\n");
}

} // namespace

int main(int argc, char** argv) {
    const QByteArrayList words(argv + 1, argv + argc);
    const bool isLog = words.value(0) == "log" || words.value(0) == "lines";
    const qint64 amount = words.value(2).toLongLong();
    if (amount <= 0 || (!isLog && words.value(3).toInt() <= 0)) {
        qWarning("Usage: make_load KIND FOLDER COUNT TAGS, or make_load log|lines FILE MEGABYTES");
        return 2;
    }
    if (words[0] == "files" || words[0] == "restarts")
        return writeManyFiles(QString::fromUtf8(words[1]), words[0] == "restarts", amount, words[3].toInt()) ? 0 : 1;
    const bool isWandb = words.value(0) == "wandb";
    const QByteArray name = isWandb ? "/run-bench.wandb" : "/events.out.tfevents.1750000000.gpu-node-01.4242.0";
    QFile file(QString::fromUtf8(words[1] + (isLog ? QByteArray() : name)));
    if (!QFileInfo(file).dir().mkpath(".") || !file.open(QIODevice::WriteOnly))
        return 1;
    if (words[0] == "lines")
        writeLines(file, amount);
    else if (isLog)
        writeLog(file, amount);
    else if (isWandb)
        writeWandb(file, amount, words[3].toInt());
    else
        writeEvents(file, words[0], amount, words[3].toInt(), words.value(4).toUInt());
    return file.flush() && file.error() == QFile::NoError ? 0 : 1;
}
