#pragma once

#include <QDeadlineTimer>

#include <map>
#include <mutex>

namespace tw {

/// Keeps answers that cost a round trip and seldom change, each for a while. Any thread may use it.
template <typename Key, typename Value>
class ExpiringCache {
public:
    template <typename Find>
    Value get(const Key& key, std::chrono::milliseconds life, Find find) {
        std::unique_lock lock(m_mutex);
        if (const auto known = m_known.find(key); known != m_known.end() && !known->second.second.hasExpired())
            return known->second.first;
        lock.unlock();
        Value value = find();
        lock.lock();
        std::erase_if(m_known, [](const auto& entry) { return entry.second.second.hasExpired(); });
        m_known.insert_or_assign(key, std::pair(value, QDeadlineTimer(life)));
        return value;
    }

private:
    std::mutex m_mutex;
    std::map<Key, std::pair<Value, QDeadlineTimer>> m_known;
};

} // namespace tw
