#pragma once

#include "base/clock.h"

#include <map>
#include <mutex>

namespace tw {

/// Keeps answers that cost a round trip and seldom change, each for a while. Any thread may use it.
template <typename Key, typename Value>
class ExpiringCache {
public:
    explicit ExpiringCache(std::chrono::milliseconds lifetime = std::chrono::seconds(10)) : m_lifetime(lifetime) {}

    template <typename Find>
    Value get(const Key& key, Find find) {
        std::unique_lock lock(m_mutex);
        if (const auto known = m_known.find(key); known != m_known.end() && !known->second.second.hasExpired())
            return known->second.first;
        lock.unlock();
        Value value = find();
        lock.lock();
        std::erase_if(m_known, [](const auto& entry) { return entry.second.second.hasExpired(); });
        m_known.insert_or_assign(key, std::pair(value, Deadline(m_lifetime)));
        return value;
    }

private:
    std::chrono::milliseconds m_lifetime;
    std::mutex m_mutex;
    std::map<Key, std::pair<Value, Deadline>> m_known;
};

} // namespace tw
