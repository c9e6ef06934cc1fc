#pragma once

#include "model/finding.h"
#include "run/tab.h"

namespace tw {

/// One finding with its evidence and advice, and what can be done with it.
class FindingCard final : public Translated<QFrame> {
    Q_OBJECT
public:
    /// A brief card keeps to three lines, and links to the rest.
    FindingCard(bool isBrief, TabRequests* requests);

    /// `others` is the number of further findings that a brief card links to.
    void setFinding(const Finding& finding, const QString& remark = {}, int others = 0);
    [[nodiscard]] const Finding& finding() const { return m_finding; }

signals:
    void moreWanted();

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;

private:
    Finding m_finding;
    QString m_remark;
    int m_others = 0;
    bool m_isBrief;
    QLabel* m_headline = named("headline", new ElidedLabel);
    QLabel* m_evidence = m_isBrief ? new ElidedLabel : makeMessage();
    QLabel* m_ownFrame = named("ownFrame", new ElidedLabel(Tone::Normal, Qt::ElideMiddle));
    QLabel* m_advice = m_isBrief ? new ElidedLabel : makeMessage();
    QToolButton* m_more = named("moreFindings", makeLink());
    QToolButton* m_show = named("showPlace", makeLink());
    QToolButton* m_stacks = named("showStacks", makeLink());
    QToolButton* m_dismiss = named("dismissFinding", makeLink());
};

} // namespace tw
