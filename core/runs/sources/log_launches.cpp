#include "runs/sources/log_launches.h"

#include "base/literals.h"
#include "base/numbers.h"
#include "base/secrets.h"
#include "base/word_finder.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// Each line that readConsoleLine() reads holds one of these, unless it is a dict or in a list of settings.
std::vector<std::string> textsOfProfiles() {
    std::vector<std::string> texts;
    for (const Trainer* trainer : allTrainers()) {
        const Profile& profile = trainer->profile();
        for (const LineRule& rule : profile.lines)
            texts.push_back(rule.text.size() < profile.marker.size() ? profile.marker : rule.text);
        for (const QString& text : profile.textsForCode)
            texts.push_back(text.toStdString());
        if (profile.code.readLine.function && profile.textsForCode.isEmpty())
            texts.push_back(profile.marker);
    }
    return texts;
}

std::vector<std::string> wordsOfAllReaders() {
    std::vector<std::string> words = textsOfProfiles();
    words.insert(words.end(), knownLogSigns().words().begin(), knownLogSigns().words().end());
    words.insert(words.end(), PrintedMetrics::kSignWords.begin(), PrintedMetrics::kSignWords.end());
    words.insert(words.end(), PrintedMetrics::kLaterSignWords.begin(), PrintedMetrics::kLaterSignWords.end());
    return words;
}

} // namespace

void LogLaunches::onText(const FoundRow& row) {
    // Never destroyed: abandoned work may still read while the program ends.
    static const WordFinder& anyReadersWord = *new WordFinder(wordsOfAllReaders());
    static const WordFinder& profilesText = *new WordFinder(textsOfProfiles());
    if (learnsSecrets)
        learnSecrets(row.text);
    const bool holdsWord = anyReadersWord.isAnyIn(row.text);
    m_evidence.onText(inWholeLog(row), holdsWord);
    endLaunchesFoundBySigns();
    if (!m_readsFigures)
        return;
    if (m_evidence.current().diedTraining) // By default the Trainer prints its first figures only after 500 steps.
        m_report.takeUndecidedBar();
    const std::optional<qint64> before = m_report.latest.step;
    // Of several trainers that know lines of the log, the one that is asked first wrote it.
    const Trainer* reader = nullptr;
    if (m_report.isInsideSettings || withoutBlanks(row.text).ends_with('}') ||
        (holdsWord && profilesText.isAnyIn(row.text)))
        reader = readConsoleLine(withoutBlanks(withoutLauncherLabel(row.text)), m_report);
    if (reader && (!m_trainer || reader->profile().order < m_trainer->profile().order))
        m_trainer = reader;
    endLaunchesFoundByFigures();
    if (m_report.hasEnded())
        m_evidence.onClosingRecord(inWholeLog(row));
    if (m_report.latest.step && m_report.latest.step != before)
        m_evidence.onStep(m_report.latest.step.value_or(0), inWholeLog(row));
    learnFrom(row, nullptr, holdsWord);
}

void LogLaunches::onBar(const FoundRow& row, const Bar& bar, bool isNested) {
    m_evidence.onBar(inWholeLog(row), bar, isNested);
    endLaunchesFoundBySigns();
    if (!m_readsFigures)
        return;
    if (m_report.readBar(bar, isNested)) {
        if (endLaunchesFoundByFigures())
            m_evidence.onBar(inWholeLog(row), bar, isNested);
        m_evidence.onStep(wholeOf(bar.done), inWholeLog(row));
    }
    if (!isNested || !bar.name.empty() || contains(row.text, "=")) // Else it is an evaluation's plain bar.
        learnFrom(row, &bar, true);
}

void LogLaunches::learnFrom(const FoundRow& row, const Bar* bar, bool mayHoldWords) {
    if (!learnsFigures())
        return;
    const ConsoleLaunch::Ending ending = m_evidence.current().ending;
    m_printed.followsFailure = ending != ConsoleLaunch::Open && ending != ConsoleLaunch::Finished;
    m_printed.plannedSteps = m_report.latest.maxSteps;
    if (!mayHoldWords && !m_printed.hasSeenTable())
        return;
    const std::optional<qint64> before = m_printed.step();
    if (bar)
        m_printed.readBar(row.text, *bar);
    else
        m_printed.readLine(row.text, row.kind == LogRow::Unfinished);
    for (const Launch& learnt : m_printed.takeEnded()) {
        m_evidence.beginLaunch();
        m_report.endLaunch();
        add(m_evidence.takeEnded().last(), m_report.takeEnded().last(), learnt);
    }
    if (const std::optional<qint64> step = m_printed.step(); step != before && step > m_report.latest.step)
        m_evidence.onStep(step.value_or(0), inWholeLog(row));
}

void LogLaunches::endLaunchesFoundBySigns() {
    if (m_evidence.hasEndedLaunches()) {
        for (const ConsoleLaunch& attempt : m_evidence.takeEnded()) {
            m_report.endLaunch();
            add(attempt, m_report.takeEnded().last(), m_printed.endLaunch());
        }
    }
    m_report.findsLaunchesBySteps = m_evidence.current().command.isEmpty() && m_evidence.current().outputDir.isEmpty();
}

bool LogLaunches::endLaunchesFoundByFigures() {
    const QList<Launch> ended = m_report.takeEnded();
    for (const Launch& printed : ended) {
        m_evidence.beginLaunch();
        add(m_evidence.takeEnded().last(), printed, m_printed.endLaunch());
    }
    return !ended.isEmpty();
}

void LogLaunches::add(const ConsoleLaunch& attempt, const Launch& printed, const Launch& learnt) {
    if (m_ended.size() == kMostLaunches)
        m_ended.removeFirst();
    Launch& launch = m_ended.emplaceBack(printed);
    launch.startStep = printed.startStep ? printed.startStep : attempt.startStep;
    launch.log = attempt;
    if (!learnt.hasLearntFigures || printed.hasGuessedSteps || isTrainingLoss(printed.mainTag()))
        return;
    // A profile that has read only some lines, such as those of evaluations, gives way to a learnt loss.
    const bool hasOwnSteps = printed.lastStep() || attempt.step;
    if (printed.firstStep() ? !isTrainingLoss(learnt.mainTag()) : hasOwnSteps && !learnt.firstStep())
        return;
    launch.hasLearntFigures = true;
    launch.points = learnt.points;
    if (!printed.progress.step || (printed.firstStep() && learnt.progress.step > printed.progress.step))
        launch.progress = learnt.progress;
}

void LogLaunches::takeStart(std::string_view text) {
    LogLaunches start(m_readsFigures);
    ProgressCollapser().feed(text, start);
    m_report.settings = start.m_report.settings;
    m_trainer = start.m_trainer;
}

Launches LogLaunches::finish() {
    m_evidence.beginLaunch();
    endLaunchesFoundBySigns();
    Launches launches(m_ended.cbegin(), m_ended.cend());
    // What stands before a trainer's first line is no launch.
    const Launch& first = launches.front();
    if (launches.size() > 1 && first.log.value_or(ConsoleLaunch()).isBlank() && !first.lastStep() &&
        !first.timeline.startTime)
        launches.erase(launches.begin());
    return launches;
}

const QByteArrayList& textsThatMatter() {
    static const QByteArrayList texts = [] {
        QByteArrayList all = knownLogSigns().texts();
        all << LogEvidence::kTrainingLoop << "{'"
            << "| 0/"; // Also each dict, and the first drawing of each bar.
        for (const Trainer* trainer : allTrainers()) {
            for (const LineRule& rule : trainer->profile().lines) {
                if (rule.pattern && !rule.pattern.regex().NamedCapturingGroups().empty())
                    all += QByteArray::fromStdString(rule.text);
            }
            for (const QString& text : trainer->profile().textsForCode)
                all += text.toUtf8();
        }
        const auto addInUsualCases = [&](std::string_view word) {
            const QByteArray lower = toBytes(word);
            all << lower << lower.toUpper() << lower.left(1).toUpper() + lower.mid(1);
        };
        std::ranges::for_each(PrintedMetrics::kSignWords, addInUsualCases);
        std::ranges::for_each(PrintedMetrics::kLaterSignWords, addInUsualCases);
        // Lines that may name a secret of which an error message has a bare copy.
        all += QByteArray("token TOKEN key KEY secret SECRET passw PASSW login uthorization").split(' ');
        return all;
    }();
    return texts;
}

} // namespace tw
