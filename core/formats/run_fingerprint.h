#pragma once

#include <QSet>

#include <string_view>

namespace tw {

/// The figures by which a Hugging Face Trainer's console log and its state file can be recognised as one run's.
/// Numbers are kept to the four digits that the Trainer prints.
struct RunFingerprint {
    QSet<QByteArray> losses;
    QSet<QByteArray> evaluations; ///< Each has its loss, run time and speed. The wall clock makes it unique to a run.

    /// Takes the figures from any part of such a log, or of `trainer_state.json`.
    void add(std::string_view text);
};

enum class FingerprintMatch : quint8 {
    Different,
    Unknown,    ///< One side has too few figures.
    SameLosses, ///< The runs have the same settings and seed, and may still be two.
    SameRun,
};

[[nodiscard]] FingerprintMatch matchOf(const RunFingerprint& log, const RunFingerprint& state);

} // namespace tw
