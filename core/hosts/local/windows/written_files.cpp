#include "hosts/local/windows/written_files.h"

#include "platform/windows/process_handles.h"
#include "platform/windows/process_list.h"

#include <algorithm>
#include <thread>

namespace tw {
namespace {

constexpr std::chrono::seconds kLeastHandleAge(3);
constexpr std::chrono::seconds kNameLifetime(20);

/// Those of the handles that are never seen closed in a short while. A loop that saves file after file gets the same
/// handle each time, so one look would not tell.
std::set<quint64> steadyAmong(std::set<quint64> handles, const ProcessId& id) {
    constexpr int kLooks = 6;
    for (int look = 0; look < kLooks && !handles.empty(); ++look) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        const std::set<quint64> open = platform::writableHandlesOf(id);
        std::erase_if(handles, [&](quint64 handle) { return !open.contains(handle); });
    }
    return handles;
}

} // namespace

QStringList WrittenFiles::of(const ProcessId& id, Scope scope) {
    const Time now = std::chrono::steady_clock::now();
    std::unique_lock lock(m_mutex);
    const bool isFirstLook = !m_known.contains(id);
    if (isFirstLook)
        std::erase_if(m_known, [](const auto& known) { return platform::hasEnded(known.first); });
    const OpenFiles before = isFirstLook ? OpenFiles() : m_known[id];
    lock.unlock();

    OpenFiles files;
    std::set<quint64> due;
    for (const quint64 handle : platform::writableHandlesOf(id)) {
        const auto known = before.find(handle);
        files[handle] = known != before.end() ? known->second : OpenFile{isFirstLook ? now : now + kLeastHandleAge, {}};
        if (files[handle].due <= now || scope == AlsoNew)
            due.insert(handle);
    }
    for (const quint64 handle : due)
        files[handle] = {now + kLeastHandleAge, {}};
    for (const quint64 handle : steadyAmong(due, id))
        files[handle] = {now + kNameLifetime, platform::targetOfHandle(id, handle).path};

    QStringList paths;
    for (const auto& [handle, file] : files) {
        if (!file.path.isEmpty() && !paths.contains(file.path))
            paths += file.path;
    }
    lock.lock();
    m_known[id] = std::move(files);
    return paths;
}

} // namespace tw
