#pragma once

#include "shell/window_parts.h"

namespace tw {

/// Carries out the actions on the selected run, and enables those that apply to it.
class RunCommands : public QObject {
    Q_OBJECT
public:
    explicit RunCommands(const WindowParts& parts);

    void update();

private:
    void connectView();
    void openTensorBoard(const QString& traceFolder);
    void askToStop();
    void showStacks();
    /// The run's name in the comparison's table or its alias, and its name in the list.
    [[nodiscard]] QString shownName(const RunSummary& run) const;

    WindowParts m_parts;
    QString m_traceFolder; ///< Set while TensorBoard shows profiler traces instead of the logging folder.
};

} // namespace tw
