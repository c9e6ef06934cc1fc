#pragma once

#include "engine/log_document.h"
#include "theme/controls.h"

namespace tw {

/// Narrows the log to its problems, to one rank, or to both.
class LogFilter final : public Translated<> {
    Q_OBJECT
public:
    explicit LogFilter(QWidget* parent = nullptr);

    [[nodiscard]] const LogQuery& query() const { return m_query; }
    void setQuery(const LogQuery& query);
    /// The ranks up to this one are offered. With none, the button is hidden.
    void setHighestRank(std::optional<int> rank);
    /// The same choices for a menu.
    [[nodiscard]] QList<QAction*> commands() const;

signals:
    void changed();

protected:
    void retranslate() override;

private:
    void listRanks();
    void askForRank();

    LogQuery m_query;
    std::optional<int> m_highestRank;
    QToolButton* m_ranks = named("ranks", makeMenuButton());
    QToolButton* m_lines = named("logLines", makeMenuButton());
    QAction* m_allLines = new QAction(this);
    QAction* m_problemsCommand = new QAction(this);
};

} // namespace tw
