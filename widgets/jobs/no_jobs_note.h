#pragma once

#include "engine/engine.h"
#include "shell/actions.h"
#include "theme/controls.h"

namespace tw {

/// Stands in for the list of jobs while it is empty: one sentence that says why, and one action.
class NoJobsNote final : public Translated<> {
    Q_OBJECT
public:
    NoJobsNote(const Actions& actions, const Engine* engine);

    /// `isAwaitingTask` is true while a task that is known to have started is not yet found.
    void refresh(bool isAwaitingTask);

protected:
    void retranslate() override;

private:
    enum Reason : quint8 { Looking, Connecting, NothingFound, OnlyOthers };

    const Engine* m_engine;
    Reason m_reason = Looking;
    QLabel* m_title = named("emptyTitle", makeTitle(TextSize::Figure));
    QLabel* m_hint = makePlaceholder();
    QPushButton* m_action = named("emptyAction", new QPushButton);
};

} // namespace tw
