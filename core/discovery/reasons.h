#pragma once

#include "base/logging.h"
#include "base/problem.h"

#include <QCoreApplication>

#include <map>
#include <memory>
#include <mutex>

namespace tw {

/// Why discovery decided as it did, for `trainwatch-cli tasks --explain`. The code that decides adds a sentence under
/// the pid that the decision is about. Copies share their sentences, and any thread may add to them.
/// A default-constructed object, which ordinary scans use, neither builds nor keeps any sentence.
class Reasons {
public:
    enum Topic : quint8 { OnProcess, OnFolder, OnLog };

    [[nodiscard]] static Reasons recording() {
        Reasons reasons;
        reasons.m_shared = std::make_shared<Shared>();
        return reasons;
    }
    [[nodiscard]] bool isRecording() const { return m_shared != nullptr; }

    // Why a process is or is not a task, and what tied a task to its folder and to its log. `text` must be one string
    // literal, since translations/update.cmake finds the texts in these calls. `value` replaces its %1.
    template <typename... Value>
    void onProcess(qint64 pid, const char* text, const Value&... value) const {
        add(OnProcess, pid, text, value...);
    }
    template <typename... Value>
    void onFolder(qint64 pid, const char* text, const Value&... value) const {
        add(OnFolder, pid, text, value...);
    }
    void onLog(qint64 pid, const char* text) const { add(OnLog, pid, text); }

    /// Only for a recording object. In the order of the decisions, and with paths that may still need masking.
    [[nodiscard]] QStringList about(Topic topic, qint64 pid) const {
        const std::scoped_lock lock(m_shared->mutex);
        return m_shared->sentences[{topic, pid}];
    }

private:
    struct Shared {
        std::mutex mutex;
        std::map<std::pair<Topic, qint64>, QStringList> sentences;
    };

    template <typename... Value>
    void add(Topic topic, qint64 pid, const char* text, const Value&... value) const {
        if (!m_shared)
            return;
        QString sentence = QCoreApplication::translate("ReasonText", text);
        ((sentence = sentence.arg(value)), ...);
        const std::scoped_lock lock(m_shared->mutex);
        m_shared->sentences[{topic, pid}] += sentence;
    }

    std::shared_ptr<Shared> m_shared;
};

/// For a failure that discovery can do without: returns an empty value instead, and tells --verbose why.
template <typename Value>
[[nodiscard]] Value valueOrLog(const Result<Value>& result) {
    if (!result)
        qCDebug(discoveryLog).noquote() << "skipped:" << describe(result.problem());
    return result.valueOr({});
}

} // namespace tw
