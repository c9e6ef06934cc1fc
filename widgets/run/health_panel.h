#pragma once

#include "model/run_snapshot.h"
#include "run/finding_card.h"

class QBoxLayout;
class QCheckBox;

namespace tw {

/// All findings of a run, the guard's switch and the report.
class HealthPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit HealthPanel(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);
    /// The switch and the link act through these, and follow their state.
    void setActions(QAction* guard, QAction* copyReport);

signals:
    void placeWanted(const tw::Finding& finding);
    void dismissToggled(const QString& key, bool isDismissed);

protected:
    void retranslate() override;

private:
    SnapshotPtr m_run;
    QCheckBox* m_guard;
    QToolButton* m_copy = makeLink();
    QLabel* m_allWell = makeLabel(Tone::Muted);
    QBoxLayout* m_list;
    QList<FindingCard*> m_cards;
};

} // namespace tw
