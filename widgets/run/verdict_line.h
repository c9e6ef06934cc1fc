#pragma once

#include "model/verdict.h"
#include "run/tab.h"

namespace tw {

/// A run's verdict on one line: its mark, word and reason, its one action, and a link to what was checked.
class VerdictLine final : public QWidget {
    Q_OBJECT
public:
    explicit VerdictLine(TabRequests* requests);

    void setVerdict(const Verdict& verdict, const DetailPtr& run);
    /// Takes the verdict's action.
    void act();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TabRequests* m_requests;
    Verdict m_verdict;
    DetailPtr m_run;
    QLabel* m_word = named("verdictWord", makeTitle(TextSize::Figure));
    ElidedLabel* m_reason = named("verdictReason", new ElidedLabel(Tone::Muted));
    QPushButton* m_action = named("verdictAction", new QPushButton);
    QToolButton* m_why = named("seeWhy", makeLink());
};

/// The lines below a verdict: its evidence and advice, with links to the rest. It is hidden if there is nothing to add.
class VerdictDetail final : public QWidget {
    Q_OBJECT
public:
    explicit VerdictDetail(TabRequests* requests);

    void setVerdict(const Verdict& verdict, const RunSummary& run);

private:
    std::optional<Finding> m_finding;
    qint64 m_logLine = 0;
    ElidedLabel* m_evidence = named("verdictEvidence", new ElidedLabel);
    ElidedLabel* m_advice = named("verdictAdvice", new ElidedLabel);
    QToolButton* m_show = named("showPlace", makeLink());
    QToolButton* m_stacks = named("showStacks", makeLink());
    QToolButton* m_more = named("moreFindings", makeLink());
    QToolButton* m_dismiss = named("dismissFinding", makeLink());
};

} // namespace tw
