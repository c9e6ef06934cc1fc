#pragma once

#include "engine/history/history_store.h"
#include "theme/controls.h"

#include <QSpinBox>

namespace tw {

/// Shows how much the history takes, clears it, and edits its limit.
class HistoryPage final : public QWidget {
    Q_OBJECT
public:
    explicit HistoryPage(HistoryStore store = HistoryStore());

    /// Stores the limit on a worker, if the user has changed it. A failure is told unless `receiver` is gone by then.
    void save(QObject* receiver, const std::function<void(const Problem&)>& tell) const;

private:
    /// Clears the history first if `clears`.
    void measure(bool clears);

    HistoryStore m_store;
    int m_storedLimit = 0; ///< 0 until it has been read.
    QLabel* m_size = named("historySize", makeParagraph());
    QSpinBox* m_limit = named("historyLimit", new QSpinBox);
    QPushButton* m_clear = named("clearHistory", new QPushButton);
};

} // namespace tw
