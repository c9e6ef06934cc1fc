#pragma once

#include "log/log_view.h"
#include "theme/controls.h"

class QCheckBox;

namespace tw {

/// The log with its heading: which file it is, why if it is not the console, and whether it follows.
class LogPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit LogPanel(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);
    [[nodiscard]] LogView* view() const { return m_view; }
    /// Hands the file to the user's own viewer.
    void openFile() const;

protected:
    void retranslate() override;

private:
    [[nodiscard]] QString whyNoConsole() const;

    QLabel* m_title = makeLabel();
    ElidedLabel* m_path = new ElidedLabel(Tone::Muted, Qt::ElideMiddle);
    ElidedLabel* m_note = new ElidedLabel(Tone::Muted);
    QToolButton* m_open = makeLink();
    QCheckBox* m_follow;
    LogView* m_view = new LogView;
    SnapshotPtr m_run;
};

} // namespace tw
