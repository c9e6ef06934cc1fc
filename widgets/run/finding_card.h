#pragma once

#include "model/finding.h"
#include "run/tab.h"

namespace tw {

/// One finding with its evidence and advice, and what can be done with it.
class FindingCard final : public Translated<QFrame> {
    Q_OBJECT
public:
    explicit FindingCard(TabRequests* requests);

    void setFinding(const Finding& finding, const QString& remark = {});
    [[nodiscard]] const Finding& finding() const { return m_finding; }

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;

private:
    Finding m_finding;
    QString m_remark;
    QLabel* m_headline = named("headline", new ElidedLabel);
    QLabel* m_evidence = makeMessage();
    QLabel* m_ownFrame = named("ownFrame", new ElidedLabel(Tone::Normal, Qt::ElideMiddle));
    QLabel* m_advice = makeMessage();
    QToolButton* m_show = named("showPlace", makeLink());
    QToolButton* m_stacks = named("showStacks", makeLink());
    QToolButton* m_dismiss = named("dismissFinding", makeLink());
};

} // namespace tw
