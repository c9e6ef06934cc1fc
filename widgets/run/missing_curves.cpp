#include "run/missing_curves.h"

#include "base/format.h"
#include "base/paths.h"
#include "theme/box_layout.h"

namespace tw {
namespace {

bool isFolderUnreadable(const RunDetail& run) {
    return std::ranges::any_of(run.problems, [&](const Problem& problem) {
        const bool isAboutFolder = problem.path == run.runDir || isWithin(run.runDir, problem.path);
        return problem.kind == Problem::ProcessHidden ||
               (isAboutFolder && (problem.kind == Problem::Denied || problem.kind == Problem::InputOutput));
    });
}

QString noStepsSentence(Phase::Kind phase) {
    switch (phase) {
    case Phase::Downloading:
        return MissingCurves::tr("No steps yet: downloading.");
    case Phase::Loading:
        return MissingCurves::tr("No steps yet: loading the model.");
    case Phase::Preparing:
        return MissingCurves::tr("No steps yet: preparing the data.");
    default:
        return MissingCurves::tr("No steps yet. The charts appear with the first step that is logged.");
    }
}

} // namespace

MissingCurves::MissingCurves(TabRequests* requests) : m_requests(requests) {
    m_button->setFocusPolicy(Qt::TabFocus);
    installLayout(this, {},
                  makeColumn(12, {stretchItem(2), m_sentence, {m_button, 0, Qt::AlignHCenter}, stretchItem(3)}));
    connect(m_button, &QPushButton::clicked, this, [this] {
        if (const std::function<void()> action = m_action) // A copy, since the action may replace m_action.
            action();
    });
}

MissingCurves::Reason MissingCurves::reasonFor(const RunDetail& run) const {
    const auto showingLog = [&](const QString& sentence) {
        return run.shownLog.isEmpty() ? Reason{sentence}
                                      : Reason{sentence, tr("Show the log"), [this] { emit m_requests->logWanted(0); }};
    };
    const auto choosingFolder = [&](const QString& sentence) {
        return Reason{sentence, tr("Choose a folder"), [this] { emit m_requests->attachWanted(true); }};
    };
    if (run.outage)
        return {tr("%1.", "ends a sentence")
                    .arg(run.outage->sinceText(formatClock(QDateTime::fromMSecsSinceEpoch(run.outage->sinceMs)))),
                run.outage->retryText(), [this] { emit m_requests->reconnectWanted(); }};
    if (!run.isLoaded())
        return {tr("Reading…")};
    if (run.job && run.job->hasNeverRun())
        return {tr("The job ended before it started.")};
    if (run.state() == State::Queued)
        return {tr("The job has not started yet.")};
    if (!run.results.isEmpty())
        return {tr("It logged scores, but no curves."), tr("Show the scores"),
                [this] { emit m_requests->tabWanted(u"results"_s); }};
    if (isFolderUnreadable(run)) {
        const QString sentence = tr("This job's folder cannot be read.");
        return run.task ? choosingFolder(sentence) : Reason{sentence};
    }
    if (isOver(run.state()) && run.logFile.isEmpty())
        return {
            tr("No metrics were logged here. If the run keeps them elsewhere, click its path to open that folder.")};
    if (isOver(run.state()))
        return showingLog(tr("No metrics were logged. The log may say why."));
    if (run.task && run.runDir.isEmpty() && (run.step > 0 || run.task->isPythonJob) && run.phase.text().isEmpty())
        return choosingFolder(
            tr("No metrics yet. They appear here once the job writes them to a log, a logger or a checkpoint."));
    return showingLog(run.step > 0 ? tr("Steps are advancing, but no metric has been logged yet.")
                                   : noStepsSentence(run.phase.kind));
}

void MissingCurves::setRuns(const PlottedRuns& runs) {
    const Reason reason = runs.hasCurves()  ? Reason{tr("No metric matches. Try a shorter filter.")}
                          : runs.single()   ? reasonFor(*runs.single())
                          : runs.isLoaded() ? Reason{tr("None of these runs has logged a metric.")}
                                            : Reason{tr("Reading…")};
    m_action = reason.action;
    m_sentence->setText(reason.sentence);
    m_button->setText(reason.actionText);
    m_button->setVisible(!reason.actionText.isEmpty());
}

} // namespace tw
