#include "support/training.h"

#include "support/event_encoding.h"

#include <QDateTime>
#include <QDir>

#include <cmath>

namespace tw::test {

double Training::lossAt(qint64 step) const {
    return std::round((0.5 + 2 * std::exp(-double(step) * rate * 100)) * 1000) / 1000;
}

QByteArray Training::events() const {
    QByteArray bytes = encode::versionRecord(start);
    if (recordsSettings)
        bytes +=
            textRecord(start, "args/text_summary",
                       R"({"output_dir": "run", "logging_steps": 10, "learning_rate": )" + QByteArray::number(rate) +
                           R"(, "max_steps": )" + QByteArray::number(total) + more + '}');
    for (qint64 step = resumedFrom + kInterval; step <= last; step += kInterval)
        bytes += encode::scalarRecord(timeAt(step), step, "train/loss", float(lossAt(step)));
    return closes ? bytes + encode::scalarRecord(timeAt(last), last, "train/train_runtime", 9) : bytes;
}

QByteArray Training::console() const {
    const auto bar = [this](qint64 step) {
        const QTime elapsed = QTime(0, 0).addSecs(int(qMax(0.0, timeAt(step) - start)));
        return u"\r%1%|#| %2/%3 [%4<00:09, %5s/it]"_s.arg(100 * step / total, 3)
            .arg(step)
            .arg(total)
            .arg(elapsed.toString("h:mm:ss"))
            .arg(resumedFrom > 0 ? 0.01 : secondsPerStep, 0, 'f', 2)
            .toUtf8();
    };
    QByteArray text = bar(0);
    for (qint64 step = resumedFrom + 1; step <= last; ++step) {
        text += bar(step);
        if (step % kInterval == 0)
            text += "\r   \r{'loss': '" + QByteArray::number(lossAt(step)) + "', 'learning_rate': '0.1', 'epoch': '" +
                    QByteArray::number(double(step) / 100) + "'}\n" + bar(step);
    }
    return closes ? text + "\r   \r{'train_runtime': '9', 'epoch': '1'}\n" + bar(last) + '\n' : text;
}

QByteArray Training::row(qint64 step) const {
    return uR"({"current_steps": %1, "total_steps": %2, "loss": %3})"_s.arg(step)
               .arg(total)
               .arg(lossAt(step))
               .toUtf8() +
           '\n';
}

QByteArray Training::rows() const {
    QByteArray text;
    for (qint64 step = resumedFrom + kInterval; step <= last; step += kInterval)
        text += row(step);
    return text;
}

QString Training::writeEvents(const Sandbox& sandbox, const QString& folder) const {
    QString file = sandbox.write(folder + '/' + eventName(start, pid, 0, machine), events());
    setModified(file, timeAt(last));
    return file;
}

void Training::writeCheckpoint(const Sandbox& sandbox, qint64 step, const QString& folder) const {
    const QString path = sandbox.writeCheckpoint(folder + u"/checkpoint-%1"_s.arg(step));
    QStringList history;
    for (qint64 logged = kInterval; logged <= step; logged += kInterval)
        history += uR"({"loss": %1, "step": %2})"_s.arg(lossAt(logged)).arg(logged);
    sandbox.write(path + "/trainer_state.json",
                  uR"({"global_step": %1, "log_history": [%2], "max_steps": %3})"_s.arg(step)
                      .arg(history.join(','))
                      .arg(total)
                      .toUtf8());
    for (const QFileInfo& file : QDir(path).entryInfoList(QDir::Files))
        setModified(file.filePath(), timeAt(step));
}

QByteArray textRecord(double seconds, const QByteArray& tag, const QByteArray& text) {
    using encode::field;
    const QByteArray value =
        field(1, tag) + field(8, "\x08\x07" + field(8, text)) + field(9, field(1, field(1, "text")));
    return encode::record(encode::event(seconds, 0, field(5, field(1, value))));
}

QByteArray hyperparameterRecord(double seconds, const QByteArray& name, double value) {
    using encode::field;
    const QByteArray number = '\x11' + QByteArray(reinterpret_cast<const char*>(&value), sizeof value);
    const QByteArray content = field(3, field(1, field(1, name) + field(2, number)));
    const QByteArray summary =
        field(1, "_hparams_/session_start_info") + field(9, field(1, field(1, "hparams") + field(2, content)));
    return encode::record(encode::event(seconds, 0, field(5, field(1, summary))));
}

QString eventName(double seconds, int pid, int counter, const QString& machine) {
    return u"events.out.tfevents.%1.%2.%3.%4"_s.arg(qint64(seconds)).arg(machine).arg(pid).arg(counter);
}

void setModified(const QString& path, double seconds) {
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite) ||
        !file.setFileTime(QDateTime::fromMSecsSinceEpoch(qint64(seconds * 1000)), QFile::FileModificationTime))
        qFatal("Cannot set the time of %s", qPrintable(path));
}

double secondsNow() { return double(QDateTime::currentMSecsSinceEpoch()) / 1000; }

QStringList kindsOf(const RunSummary& run) {
    QStringList kinds;
    for (const Finding& finding : run.findings)
        kinds += finding.kind();
    return kinds;
}

} // namespace tw::test
