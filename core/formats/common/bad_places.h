#pragma once

#include "base/problem.h"

namespace tw {

/// Counts the lines or records of a file that cannot be read, and remembers where the first one is.
class BadPlaces {
public:
    void add(qint64 position) { m_first = m_count++ == 0 ? position : m_first; }
    /// Empty if there was none.
    [[nodiscard]] Problems as(Problem::Kind kind, const QString& path) const {
        return m_count > 0 ? Problems{{kind, path, {}, m_first, m_count}} : Problems();
    }

private:
    qint64 m_count = 0;
    qint64 m_first = 0;
};

} // namespace tw
