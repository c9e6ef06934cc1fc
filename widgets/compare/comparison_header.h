#pragma once

#include "analysis/compare/sweep.h"
#include "theme/controls.h"

namespace tw {

class Actions;
class Banner;

/// The top of a comparison's page: the winner or why there is none, what the runs vary, the warnings, and the buttons.
class ComparisonHeader final : public Translated<> {
    Q_OBJECT
public:
    explicit ComparisonHeader(const Actions& actions);

    void setSweep(const SweepPtr& sweep);
    /// Lets go of the runs, and forgets which warnings the user dismissed.
    void clear();

signals:
    void openWanted(const tw::RunId& id);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    SweepPtr m_sweep;
    ElidedLabel* m_title = named("comparisonTitle", new ElidedLabel);
    ElidedLabel* m_evidence = named("comparisonEvidence", new ElidedLabel(Tone::Muted));
    ElidedLabel* m_scope = named("comparisonScope", new ElidedLabel(Tone::Muted));
    QLabel* m_divergenceMark = makeLabel();
    QLabel* m_divergence = named("comparisonDivergence", makeLabel(Tone::Warning));
    Banner* m_warnings;
    QToolButton* m_resume = makeLink();
    QPushButton* m_export = named("exportMenu", new QPushButton);
    IconButton* m_more = named("moreComparisonCommands", new IconButton(u"more"_s));
    QPushButton* m_stop;
    QPushButton* m_openBest = named("openBestRun", new QPushButton);
};

} // namespace tw
