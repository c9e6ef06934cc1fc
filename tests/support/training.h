#pragma once

#include "support/sandbox.h"

namespace tw::test {

constexpr double kLongAgo = 1750000000;

/// A made-up launch of the Hugging Face Trainer, which gives the text of each file that it would write.
struct Training {
    qint64 resumedFrom = 0;
    qint64 last = 100;
    qint64 total = 100;
    double rate = 1e-4; ///< Also decides the losses, so that two experiments differ.
    double start = kLongAgo;
    double secondsPerStep = 1;
    int pid = 41;
    QString machine = "far-node";
    bool recordsSettings = true;
    bool closes = false;  ///< It writes the record that ends a training.
    QByteArray more = {}; ///< Further settings, as JSON that starts with a comma.

    static constexpr qint64 kInterval = 10;

    [[nodiscard]] double lossAt(qint64 step) const;
    [[nodiscard]] double timeAt(qint64 step) const { return start + double(step - resumedFrom) * secondsPerStep; }
    [[nodiscard]] QByteArray events() const;
    [[nodiscard]] QByteArray console() const;
    /// As LLaMA-Factory writes it.
    [[nodiscard]] QByteArray row(qint64 step) const;
    [[nodiscard]] QByteArray rows() const;

    /// Writes its event file under the folder, with the time of its last record.
    QString writeEvents(const Sandbox& sandbox, const QString& folder = "run") const;
    /// The checkpoint's files get the time of that step.
    void writeCheckpoint(const Sandbox& sandbox, qint64 step, const QString& folder = "run") const;
};

[[nodiscard]] QByteArray textRecord(double seconds, const QByteArray& tag, const QByteArray& text);
/// What `add_hparams` writes for one number.
[[nodiscard]] QByteArray hyperparameterRecord(double seconds, const QByteArray& name, double value);
[[nodiscard]] QString eventName(double seconds, int pid = 41, int counter = 0, const QString& machine = "far-node");
void setModified(const QString& path, double seconds);
[[nodiscard]] double secondsNow();
[[nodiscard]] QStringList kindsOf(const RunSummary& run);

} // namespace tw::test
