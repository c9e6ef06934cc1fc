// Writes the benchmark's input, the same on every machine: make_load FOLDER STEPS TAGS [tensor]
//
// One scalar a record, as trainers write them. train/loss has a one-step spike of 50 at a third of the way.
#include "events/event_encoding.h"

#include <QDir>

#include <cmath>
#include <random>

int main(int argc, char** argv) {
    constexpr double kStart = 1.75e9;
    const qint64 steps = argc >= 4 ? QByteArray(argv[2]).toLongLong() : 0;
    const int tagCount = argc >= 4 ? QByteArray(argv[3]).toInt() : 0;
    if (steps <= 0 || tagCount <= 0) {
        qWarning("Usage: make_load FOLDER STEPS TAGS [tensor]");
        return 2;
    }
    QByteArrayList tags{"train/loss", "train/token_acc", "train/learning_rate", "eval/loss", "eval/token_acc"};
    while (tags.size() < tagCount)
        tags += "train/metric_" + QByteArray::number(tags.size());
    tags.resize(tagCount);

    const QDir folder(QString::fromUtf8(argv[1]));
    QFile file(folder.filePath("events.out.tfevents.1750000000.gpu-node-01.4242.0"));
    if (!folder.mkpath(".") || !file.open(QIODevice::WriteOnly))
        return 1;
    file.write(tw::encode::versionRecord(kStart));
    const auto record = argc > 4 ? tw::encode::tensorRecord : tw::encode::scalarRecord;
    std::mt19937 random(1);
    for (qint64 step = 1; step <= steps; ++step) {
        double seconds = kStart + 0.5 * double(step);
        const double trend = 0.5 + 2.5 * std::exp(-5.0 * double(step) / double(steps));
        for (const QByteArray& tag : tags) {
            const bool isSpike = step == steps / 3 && tag == "train/loss";
            const auto value = float(isSpike ? 50.0 : trend + 0.2 * double(random()) / 0x1p32);
            seconds += 1e-5 * double(1 + random() % 8); // Writers stamp each scalar as they log it.
            file.write(record(seconds, step, tag, value));
        }
    }
    return file.flush() && file.error() == QFile::NoError ? 0 : 1;
}
