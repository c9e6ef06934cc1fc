#pragma once

#include "jobs/job_delegate.h"

#include <QListView>

namespace tw {

/// The list of the All jobs page. It holds its rows still from when the pointer moves over it until the pointer leaves.
/// Enter opens the current job, and Space presses its button.
class JobsView final : public QListView {
    Q_OBJECT
public:
    JobsView(JobsModel* jobs, const Engine* engine);

    /// In the viewport. Empty if the row has no button.
    [[nodiscard]] QRect buttonBox(const QModelIndex& index) const;
    /// Says so on the run's button for a moment.
    void showCopied(const RunId& id);

signals:
    void openWanted(const RunId& id);
    void actionWanted(const RunId& id, tw::Verdict::Action action);
    void noteWanted(const RunId& id);
    void markAsSeenWanted();

protected:
    bool viewportEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// A row, or the button in it.
    struct Target {
        JobRow row = {};
        bool isButton = false;
        bool operator==(const Target&) const = default;
    };

    [[nodiscard]] Target targetAt(const QPoint& point) const;
    void hoverButton(const QString& key);
    void activate(const Target& target);

    JobsModel* m_jobs;
    JobDelegate* m_delegate;
    std::optional<Target> m_pressed;
    QString m_hoveredKey;
    QTimer m_copiedEnd;
};

} // namespace tw
