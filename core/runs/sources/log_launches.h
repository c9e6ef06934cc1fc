#pragma once

#include "discovery/known_log_signs.h"
#include "formats/console/console_report.h"
#include "formats/console/log_evidence.h"
#include "formats/console/printed_metrics.h"
#include "model/launch.h"

namespace tw {

/// Cuts a console log into the stretches of its launches. Either the signs in the text (LogEvidence) or the figures
/// may show that a launch has begun, and this tells the other. The figures are those that a trainer's profile reads
/// (ConsoleReport), or else those whose shapes are learnt from the log (PrintedMetrics).
class LogLaunches : public LogListener {
public:
    static constexpr qsizetype kMostLaunches = 1000;

    explicit LogLaunches(bool readsFigures = false) : m_readsFigures(readsFigures) {}

    void onText(const FoundRow& row) override;
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;
    /// That many lines of the file are left out of the text that follows.
    void skipLines(qint64 count) { m_skippedLines += count; }

    /// For a log of which only the end is read: takes the settings and the trainer from the text at its start.
    void takeStart(std::string_view text);

    [[nodiscard]] const Trainer* trainer() const { return m_trainer; }
    /// See ConsoleReport.
    [[nodiscard]] std::optional<double> undecidedCount() const { return m_report.undecidedCount(); }
    /// True if lines may matter that hold none of textsThatMatter(), as the rows of a table do.
    [[nodiscard]] bool needsEveryLine() const { return learnsFigures() && m_printed.hasSeenTable(); }
    /// Ends the last launch, and gives them all. Call it on a copy to go on reading. Never empty.
    [[nodiscard]] Launches finish();

    bool learnsSecrets = true; ///< Off while the caller does that.

private:
    [[nodiscard]] FoundRow inWholeLog(const FoundRow& row) const {
        return {row.text, row.line + m_skippedLines, row.serial, row.kind};
    }
    void endLaunchesFoundBySigns();
    /// True if there were any.
    bool endLaunchesFoundByFigures();
    [[nodiscard]] bool learnsFigures() const { return m_report.findsLaunchesBySteps && !m_report.hasLoss(); }
    /// Hands a line or a bar to m_printed, and passes on what that learns from it.
    void learnFrom(const FoundRow& row, const Bar* bar, bool mayHoldWords);
    void add(const ConsoleLaunch& attempt, const Launch& printed, const Launch& learnt);

    bool m_readsFigures;
    qint64 m_skippedLines = 0;
    const Trainer* m_trainer = nullptr;
    LogEvidence m_evidence{knownLogSigns()};
    ConsoleReport m_report;
    PrintedMetrics m_printed;
    QList<Launch> m_ended;
};

/// Each line that matters to LogLaunches holds one of these texts, unless it is a progress bar or in a traceback.
[[nodiscard]] const QByteArrayList& textsThatMatter();

} // namespace tw
