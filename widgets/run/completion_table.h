#pragma once

#include "run/completion_model.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeView>

namespace tw {

/// Prompts, completions and rewards as a table that can be sorted and searched. The chosen row is shown whole below it.
class CompletionTable final : public Translated<> {
    Q_OBJECT

public:
    /// `search` is the field in which the user types. It lies outside this widget.
    explicit CompletionTable(const QLineEdit* search);

    void setCompletions(const Completions& completions);

protected:
    void retranslate() override;

private:
    void fitColumns();
    void showChosen();

    CompletionModel* m_model = new CompletionModel(this);
    CompletionFilter* m_filter = new CompletionFilter(m_model, this);
    QTreeView* m_view = named("completions", new QTreeView);
    QLabel* m_count = named("completionCount", makeLabel(Tone::Muted));
    QLabel* m_promptCaption = makeLabel(Tone::Muted);
    QLabel* m_textCaption = makeLabel(Tone::Muted);
    QPlainTextEdit* m_prompt = named("chosenPrompt", new QPlainTextEdit);
    QPlainTextEdit* m_text = named("chosenCompletion", new QPlainTextEdit);
};

} // namespace tw
