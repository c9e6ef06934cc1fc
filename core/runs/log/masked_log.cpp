#include "runs/log/masked_log.h"

#include "base/secret_names.h"

#include <algorithm>

namespace tw {

void MaskedLog::open(const LogText& text) {
    m_unreadMiddle = qMax<qint64>(0, text.size - 2 * kAlwaysRead);
    m_end = LogSecrets(m_unreadMiddle > 0 ? text.size - kAlwaysRead : 0);
    if (m_unreadMiddle > 0)
        LogSecrets().learn(text, kAlwaysRead);
    grow(text);
}

void MaskedLog::grow(const LogText& text) {
    m_text = text;
    m_end.learn(text, text.size);
}

LogRange MaskedLog::fold(qint64 begin, qint64 end, const LogQuery& query) const {
    const bool knowsAll = m_unreadMiddle == 0;
    LogRange range = foldRange(m_text, begin, end, query);
    if (knowsAll || std::ranges::none_of(range.rows, [](const LogRow& row) { return hasRandomWord(view(row.text)); }))
        return range;
    {
        const std::lock_guard lock(m_middleMutex);
        LogSecrets(kAlwaysRead).learn(m_text, m_unreadMiddle);
        m_unreadMiddle = 0;
    }
    return foldRange(m_text, begin, end, query); // A row may have matched by a word that is masked now.
}

} // namespace tw
