#pragma once

#include "shell/actions.h"
#include "theme/controls.h"

class QLineEdit;
class QPushButton;

namespace tw {

/// What is shown instead of a run, with the next step to take.
class EmptyPage final : public Translated<> {
    Q_OBJECT
public:
    enum Reason : quint8 { Looking, Connecting, Reading, NothingFound, OnlyOthers };

    explicit EmptyPage(const Actions& actions, QWidget* parent = nullptr);

    void setReason(Reason reason);

signals:
    void openRequested(const QString& path);

protected:
    void retranslate() override;

private:
    Reason m_reason = Looking;
    QLabel* m_title = makeLabel();
    QLabel* m_advice = makeLabel(Tone::Muted);
    QWidget* m_choices = new QWidget;
    QPushButton* m_others;
    QPushButton* m_open;
    QPushButton* m_hosts;
    QPushButton* m_demo;
    QLineEdit* m_folder;
};

} // namespace tw
