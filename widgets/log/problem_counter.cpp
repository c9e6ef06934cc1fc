#include "log/problem_counter.h"

namespace tw {

ProblemCounter::ProblemCounter(HostPtr host, LogDocument* log) : QObject(log), m_host(std::move(host)) {
    connect(log, &LogDocument::changed, this, [this, log] { follow(log); });
}

void ProblemCounter::follow(const LogDocument* log) {
    if (!log->isOpen() || log->indexedShare() < 1)
        return;
    if (log->size() > kLargestLog) {
        delete std::exchange(m_problems, nullptr);
        setCount(std::nullopt);
    } else if (m_problems) {
        m_problems->refresh();
    } else {
        m_problems = new LogDocument(m_host, log->path(), this);
        m_problems->setFilter({.onlyProblems = true});
        connect(m_problems, &LogDocument::changed, this, [this] {
            if (!m_problems->problems().isEmpty() || m_problems->size() == 0)
                setCount(std::nullopt);
            else if (m_problems->indexedShare() >= 1 && m_problems->filteredShare() >= 1)
                setCount(m_problems->pages().rowCount());
        });
    }
}

void ProblemCounter::setCount(std::optional<qint64> count) {
    if (std::exchange(m_count, count) != count)
        emit changed();
}

} // namespace tw
