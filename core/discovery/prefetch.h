#pragma once

#include "hosts/remote/fetched_answers.h"

#include <functional>

namespace tw {

/// Lets code that asks one question about files at a time run on a remote host in a few round trips.
///
/// The code first has trial runs on a stand-in for the host. The stand-in notes each question that it cannot answer,
/// and reports a missing file, so the code goes on to its other questions. All the noted questions are then sent
/// together, and the code is tried again. The results of trials are thrown away. The real run gets the fetched answers,
/// and asks the host for anything else, so the trials decide only how quick it is.
class Prefetch {
public:
    /// It is given the stand-in, and must change nothing that outlives it.
    using Trial = std::function<void(const HostPtr&)>;

    /// The most that is held. Further bytes are left to the real run.
    static constexpr qint64 kMostBytes = 256 * kMiB;

    explicit Prefetch(HostPtr host) : m_host(std::move(host)) {}

    /// Repeats each trial until it has no new question. Does nothing unless the host is reached through a shell.
    /// `mostFollowedBytes` limits what expectFollowed() may add.
    void fetchFor(QList<Trial> trials, qint64 mostFollowedBytes = kMostBytes);
    /// For the real run, on the thread that makes it.
    [[nodiscard]] FetchedAnswers::Use use() const { return {*m_host, m_answers}; }

private:
    HostPtr m_host;
    FetchedAnswers m_answers;
    qint64 m_bytesLeft = kMostBytes;
};

/// 0 for a real host. For a stand-in, a number that differs in each round of trials.
[[nodiscard]] qint64 trialRoundOf(const FileSystem& host);
/// True if the host is a stand-in that has had to make up an answer in this trial.
[[nodiscard]] bool hasMadeUpAnswers(const FileSystem& host);
/// Tells a stand-in which parts of a file Host::readFollowed() will be asked for. It fetches no others for that call.
void expectFollowed(const Host& host, const QString& path, const QList<Span>& spans);

} // namespace tw
