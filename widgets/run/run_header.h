#pragma once

#include "run/tab.h"

namespace tw {

class Actions;
class Banner;
class FigureRow;
class RunButtons;
class RunNotes;
class VerdictDetail;
class VerdictLine;

/// The top of a run's page: the verdict with the buttons beside it, the note and the path, the problems with reading
/// it, and the key figures.
class RunHeader final : public Translated<> {
    Q_OBJECT
public:
    RunHeader(const Engine* engine, const Actions& actions, TabRequests* requests);

    /// `run` is the detail of `summary` as far as it has been read.
    void setRun(const SummaryPtr& summary, const DetailPtr& run);
    /// Lets go of the run.
    void clear();
    /// Forgets what the user dismissed, and how wide the figures were, since those were another run's.
    void resetView();
    void copyCommand();
    /// As if the button beside the verdict were pressed.
    void takeVerdictAction();

signals:
    void openRequested(const QString& path);

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Shows all that can change while the run does not, such as ages and the devices' load.
    void showPresent();
    void showProblems();
    [[nodiscard]] bool hasProblem(Problem::Kind kind) const;

    const Engine* m_engine;
    SummaryPtr m_summary; ///< Gives the verdict already while the detail is being read.
    DetailPtr m_run;
    VerdictLine* m_verdict;
    RunButtons* m_buttons;
    VerdictDetail* m_detail;
    Banner* m_problems;
    RunNotes* m_notes;
    FigureRow* m_figures;
    QWidget* m_lowerPart = new QWidget;
};

} // namespace tw
