#pragma once

#include "shell/actions.h"
#include "shell/selection.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QPushButton>

namespace tw {

/// What is shown instead of a run, with the next step to take.
class EmptyPage final : public Translated<> {
    Q_OBJECT
public:
    EmptyPage(const Actions& actions, const Engine* engine, const Selection* selection);

signals:
    void openRequested(const QString& path);

protected:
    void retranslate() override;

private:
    enum Reason : quint8 { Looking, Connecting, Reading, NothingFound, OnlyOthers };

    [[nodiscard]] Reason reason() const;

    const Engine* m_engine;
    const Selection* m_selection;
    QLabel* m_title = named("emptyTitle", makeLabel());
    QLabel* m_advice = makePlaceholder();
    QWidget* m_choices = new QWidget;
    QPushButton* m_others;
    QPushButton* m_open;
    QPushButton* m_hosts;
    QPushButton* m_demo;
    QLineEdit* m_folder = new QLineEdit;
};

} // namespace tw
