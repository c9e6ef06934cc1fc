#pragma once

#include "jobs/jobs_model.h"
#include "jobs/row_painting.h"
#include "shell/actions.h"
#include "theme/controls.h"

// The buttons that both the side list and its rail have. On the rail they are compact: a mark with no words.
namespace tw {

/// Leads to the All jobs page, and says how many jobs need the user.
class AllJobsButton final : public Translated<QAbstractButton> {
    Q_OBJECT
public:
    AllJobsButton(QAction* action, const JobsModel* jobs, bool isCompact);

    [[nodiscard]] QSize sizeHint() const override { return {32, m_fonts.lineHeight + 12}; }

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;
    /// The window says whether the page is shown.
    void nextCheckState() override {}

private:
    const JobsModel* m_jobs;
    bool m_isCompact;
    RowFonts m_fonts;
};

/// Says whether the watch outlives the window. Its menu starts or ends the watcher.
class WatchButton final : public Translated<QToolButton> {
    Q_OBJECT
public:
    WatchButton(Engine* engine, bool isCompact);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;

private:
    const Engine* m_engine;
    QAction* m_explanation = nullptr;
    QAction* m_switch = nullptr;
};

/// Switches to the other language with one click. It names that language in the language itself.
class LanguageButton final : public Translated<QToolButton> {
    Q_OBJECT
public:
    LanguageButton(const Actions& actions, bool isCompact);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;
};

/// A button with only an icon that triggers the action, and has its words and shortcut as the tooltip.
[[nodiscard]] IconButton* iconButtonFor(QAction* action, const QString& icon);

} // namespace tw
