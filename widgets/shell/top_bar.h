#pragma once

#include "jobs/task_picker.h"
#include "shell/actions.h"
#include "shell/selection.h"

namespace tw {

/// The strip above every page: where the user is, a line about it, and the dropdown of running tasks.
class TopBar final : public Translated<QFrame> {
    Q_OBJECT
public:
    TopBar(const Actions& actions, const Engine* engine, Selection* selection);

    /// The name of the page, the run or the comparison.
    [[nodiscard]] QString title() const { return m_name->text(); }

protected:
    void retranslate() override;

private:
    void showPlace();
    void showTexts(const QString& project, const QString& name, const QString& description);
    void showComparison();
    [[nodiscard]] static QString descriptionOf(const RunSummary& run);

    const Engine* m_engine;
    const Selection* m_selection;
    ElidedLabel* m_project = named("runProject", new ElidedLabel(Tone::Muted));
    QLabel* m_slash = makeLabel(Tone::Muted, QStringLiteral("/"));
    ElidedLabel* m_name = named("runName", new ElidedLabel(Tone::Normal, Qt::ElideMiddle));
    ElidedLabel* m_description = named("pageDescription", new ElidedLabel(Tone::Muted));
    QLabel* m_caption = makeLabel(Tone::Muted);
    TaskPicker* m_picker = new TaskPicker(m_engine);
};

} // namespace tw
