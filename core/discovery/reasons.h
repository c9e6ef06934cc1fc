#pragma once

#include "base/logging.h"
#include "base/problem.h"

#include <QCoreApplication>

#include <map>
#include <memory>
#include <mutex>

namespace tw {

/// Why discovery decided as it did, for `trainwatch-cli tasks --explain`. The code that decides adds a translated
/// sentence with EXPLAIN, under the pid that the decision is about. Any thread may use this.
class Reasons {
    Q_DECLARE_TR_FUNCTIONS(ReasonText)

public:
    enum Topic : quint8 { OnProcess, OnFolder, OnLog };

    void add(Topic topic, qint64 pid, const QString& sentence) {
        const std::scoped_lock lock(m_mutex);
        m_sentences[{topic, pid}] += sentence;
    }
    /// In the order of the decisions. The sentences hold paths, which may still need masking.
    [[nodiscard]] QStringList about(Topic topic, qint64 pid) {
        const std::scoped_lock lock(m_mutex);
        return m_sentences[{topic, pid}];
    }

private:
    std::mutex m_mutex;
    std::map<std::pair<Topic, qint64>, QStringList> m_sentences;
};

/// Null in an ordinary scan.
using ReasonsPtr = std::shared_ptr<Reasons>;

/// A macro, so that an ordinary scan does not even build the sentence.
#define EXPLAIN(reasons, topic, pid, sentence) ((reasons) ? (reasons)->add(Reasons::topic, pid, sentence) : void())

/// For a failure that discovery can do without: returns an empty value instead, and tells --verbose why.
template <typename Value>
[[nodiscard]] Value valueOrLog(const Result<Value>& result) {
    if (!result)
        qCDebug(discoveryLog).noquote() << "skipped:" << describe(result.problem());
    return result.valueOr({});
}

} // namespace tw
