#pragma once

#include "jobs/task_picker.h"
#include "shell/actions.h"
#include "shell/selection.h"

#include <QCheckBox>

class QPushButton;

namespace tw {

/// The strip above everything: the task dropdown, and buttons for the commonest commands.
class TopBar final : public Translated<QFrame> {
    Q_OBJECT
public:
    TopBar(const Actions& actions, const Engine* engine, Selection* selection);

protected:
    void retranslate() override;

private:
    const Engine* m_engine;

    QLabel* m_caption = makeLabel(Tone::Muted);
    TaskPicker* m_picker = new TaskPicker(m_engine);
    QCheckBox* m_otherUsers = named("otherUsers", new QCheckBox);
    QPushButton* m_refresh;
    QPushButton* m_hosts;
    QPushButton* m_open;
    QPushButton* m_tensorBoard;
    QPushButton* m_stop;
    QPushButton* m_language;
};

} // namespace tw
