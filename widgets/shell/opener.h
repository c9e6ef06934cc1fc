#pragma once

#include "engine/demo/demo_job.h"
#include "shell/window_parts.h"

#include <QDir>

class QFileDialog;

namespace tw {

/// Opens what the user names: a path that was typed, dropped or picked in a dialog, or the demo.
class Opener : public QObject {
    Q_OBJECT
public:
    Opener(const WindowParts& parts, QString demoProgram);

    /// A run, a folder of runs, a pid, `HOST:PATH` or `slurm:ID`, as the user gave it.
    void open(const QString& typed) { openFrom(typed, QDir::currentPath()); }
    /// The same, where a relative path starts at `folder`.
    void openFrom(const QString& typed, const QString& folder);
    /// Shows its jobs on All jobs, or else the page of its sound one.
    void startDemo(bool showsRun = false);
    /// True until the demo's run has enough points for a screenshot.
    [[nodiscard]] bool isDemoStarting() const;

protected:
    /// Takes the files that are dropped on the window.
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    [[nodiscard]] QFileDialog* askForPath(const QString& title, bool wantsFolder);
    void askWhatToAttach(bool wantsFolder);

    WindowParts m_parts;
    QString m_demoProgram;
    std::unique_ptr<DemoJob> m_demo;
};

} // namespace tw
