#pragma once

#include "jobs/jobs_model.h"
#include "jobs/run_list.h"
#include "shell/actions.h"
#include "theme/controls.h"

#include <QLineEdit>

namespace tw {

/// The side list with all that surrounds it: the menu, the search, All jobs, and the foot.
class SidePanel final : public Translated<QFrame> {
    Q_OBJECT
public:
    SidePanel(const Actions& actions, Engine* engine, const JobsModel* jobs);

    [[nodiscard]] RunList* list() const { return m_list; }
    void focusSearch();

signals:
    /// The user has pressed Enter on a path in the search field.
    void openRequested(const QString& path);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;
    /// Takes Down and Escape in the search field.
    bool eventFilter(QObject* field, QEvent* event) override;

private:
    void showMatches();
    void chooseFirstMatch();

    const Engine* m_engine;
    QLineEdit* m_search = named("runSearch", new QLineEdit);
    QAction* m_searchIcon = m_search->addAction(QIcon(), QLineEdit::LeadingPosition);
    QToolButton* m_compare = named("compareMatches", makeLink());
    QLabel* m_empty = makeParagraph(Tone::Muted);
    RunList* m_list;
    QToolButton* m_hosts = named("hosts", new QToolButton);
};

/// What is left of the side panel when it is folded: a column of icons, 48 pixels wide.
[[nodiscard]] QWidget* makeSideRail(const Actions& actions, Engine* engine, const JobsModel* jobs);

} // namespace tw
