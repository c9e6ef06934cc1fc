#pragma once

#include "model/run_snapshot.h"
#include "theme/controls.h"

#include <QLineEdit>

namespace tw {

class Actions;

/// The quiet line below the verdict: the user's note, the run's path and "Copy command". It also gives a scheduler's
/// facts, and says if the page is paused, or the run is still being read.
class RunNotes final : public Translated<> {
    Q_OBJECT
public:
    explicit RunNotes(const Actions& actions);

    /// `run` is the detail of `summary` as far as it has been read.
    void setRun(const SummaryPtr& summary, const DetailPtr& run);
    void copyCommand();

signals:
    /// The user has typed another path.
    void openRequested(const QString& path);

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* /*event*/) override { retranslate(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setEditing(bool isEditing);

    SummaryPtr m_summary;
    DetailPtr m_run;
    QString m_pathText;
    bool m_hasJustCopied = false;
    IconButton* m_note = named("runNote", new IconButton(u"pencil"_s));
    IconButton* m_path = named("runPath", new IconButton(u"folder"_s));
    QLineEdit* m_pathField = named("loggingDir", new QLineEdit);
    IconButton* m_copy = named("copyCommand", new IconButton(u"copy"_s));
    ElidedLabel* m_facts = named("jobFacts", new ElidedLabel(Tone::Muted));
    QLabel* m_reading = named("readingShare", makeLabel(Tone::Muted));
    QToolButton* m_resume = named("resumeUpdates", makeLink());
};

} // namespace tw
