#include "discovery/prefetch.h"

#include "base/lists.h"
#include "base/paths.h"
#include "formats/databases/database_address.h"
#include "hosts/remote/remote_host.h"

#include <algorithm>
#include <atomic>

namespace tw {
namespace {

/// A chain of questions that depend on each other is seldom half as long.
constexpr int kMostTrialRounds = 12;
/// For a longer read, a round trip of its own matters little.
constexpr qint64 kLongestPrefetchedRead = 4 * kMiB;

/// The stand-in for one round of trials. It hides databases, whose readers keep what they have read for later callers.
class TrialHost : public Host {
public:
    TrialHost(const RemoteHost& real, const FetchedAnswers& answers, qint64& bytesLeft, qint64& followedBytesLeft)
        : m_real(real), m_answers(answers), m_bytesLeft(bytesLeft), m_followedBytesLeft(followedBytesLeft) {}

    [[nodiscard]] QString name() const override { return m_real.name(); }
    [[nodiscard]] qint64 clockOffsetMs() const override { return m_real.clockOffsetMs(); }
    [[nodiscard]] QString homeFolder() const override { return m_real.homeFolder(); }
    [[nodiscard]] QString machineName() const override { return m_real.machineName(); }
    [[nodiscard]] User currentUser() const override { return m_real.currentUser(); }
    [[nodiscard]] const ProcessTable* processes() const override { return m_real.processes(); }

    Result<QList<FileInfo>> list(const QString& folder) const override {
        auto entries = ask(m_answers.listings, questions.listings, folder).value_or(Problem{Problem::Missing, folder});
        if (entries)
            (*entries).removeIf([](const FileInfo& entry) { return mayBeDatabase(entry.path); });
        return entries;
    }
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override {
        return mapped(paths, [this](const QString& path) -> Result<FileInfo> {
            const auto info = ask(m_answers.infos, questions.infos, path);
            return mayBeDatabase(path) ? Problem{Problem::Missing, path} : info ? *info : listedInfoOf(path);
        });
    }
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override {
        askForBytes(path, {offset, std::ssize(into)});
        return readFollowed(path, offset, into);
    }
    Result<qint64> readFollowed(const QString& path, qint64 offset, std::span<char> into) const override {
        const auto bytes =
            m_answers.bytesOf(path, {offset, std::ssize(into)}).value_or(Problem{Problem::Missing, path});
        if (!bytes)
            return bytes.problem();
        std::ranges::copy(*bytes, into.begin());
        return bytes->size();
    }
    Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const override {
        for (const Span& span : spans)
            askForBytes(path, span);
        return Host::readSpans(path, spans);
    }
    [[nodiscard]] QString canonical(const QString& path) const override {
        const QString real = ask(m_answers.realPaths, questions.realPaths, path).value_or(QString());
        return real.isEmpty() ? cleanPath(path) : real;
    }
    [[nodiscard]] QStringList canonicalEntries(const QStringList& paths) const override {
        return mapped(paths, [this](const QString& path) {
            return ask(m_answers.links, questions.links, path).value_or(false) ? canonical(path) : path;
        });
    }
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override {
        return ask(m_answers.freeBytes, questions.freeBytes, path).value_or(std::nullopt);
    }

    void expect(const QString& path, const Span& span) const {
        if (span.length <= m_followedBytesLeft && !m_answers.bytesOf(path, span) && !m_real.hasCopyOf(path, span))
            m_followedBytesLeft -= askForBytes(path, span);
    }

    const qint64 round = nextRound();
    mutable FileQuestions questions;
    mutable bool hasAsked = false; ///< In the current trial.

private:
    static qint64 nextRound() {
        static std::atomic<qint64> rounds = 0;
        return ++rounds;
    }

    static bool canBeAsked(const QString& path) { return !wire::tidyPath(path).isEmpty(); }

    template <typename Value>
    std::optional<Value> ask(const std::map<QString, Value>& answers, QSet<QString>& open, const QString& path) const {
        std::optional<Value> answer = answerIn(answers, path);
        if (!answer && canBeAsked(path)) {
            open += path;
            hasAsked = true;
        }
        return answer;
    }

    /// Returns how many bytes it has added to the questions.
    qint64 askForBytes(const QString& path, const Span& whole) const {
        if (!canBeAsked(path) || m_answers.bytesOf(path, whole))
            return 0;
        const Span span = m_answers.missingPartOf(path, whole);
        if (span.length > qMin(m_bytesLeft, kLongestPrefetchedRead))
            return 0;
        const auto asked = [&] {
            qint64 sum = 0;
            for (const Span& each : questions.spans.value(path))
                sum += each.length;
            return sum;
        };
        const qint64 before = asked();
        questions.addSpan(path, span);
        const qint64 added = asked() - before;
        m_bytesLeft -= added;
        hasAsked = true;
        return added;
    }

    /// A guess that lets the trial go on. The real run cannot use it, since NFS may list an old size.
    Result<FileInfo> listedInfoOf(const QString& path) const {
        const auto listing = m_answers.listings.find(parentOf(path));
        if (listing != m_answers.listings.end() && listing->second) {
            const QList<FileInfo>& entries = *listing->second;
            if (const auto entry = std::ranges::lower_bound(entries, path, std::less(), &FileInfo::path);
                entry != entries.end() && entry->path == path)
                return *entry;
        }
        return Problem{Problem::Missing, path};
    }

    const RemoteHost& m_real;
    const FetchedAnswers& m_answers;
    qint64& m_bytesLeft;
    qint64& m_followedBytesLeft;
};

} // namespace

void Prefetch::fetchFor(QList<Trial> trials, qint64 mostFollowedBytes) {
    const auto* real = dynamic_cast<const RemoteHost*>(m_host.get());
    for (int round = 0; real && round < kMostTrialRounds; ++round) {
        const auto standIn = std::make_shared<const TrialHost>(*real, m_answers, m_bytesLeft, mostFollowedBytes);
        QList<Trial> unfinished;
        for (const Trial& trial : std::as_const(trials)) {
            trial(standIn);
            if (std::exchange(standIn->hasAsked, false))
                unfinished += trial;
        }
        trials = unfinished;
        if (trials.isEmpty() || !real->answer(standIn->questions, m_answers))
            return;
    }
}

qint64 trialRoundOf(const FileSystem& host) {
    const auto* standIn = dynamic_cast<const TrialHost*>(&host);
    return standIn ? standIn->round : 0;
}

bool hasMadeUpAnswers(const FileSystem& host) {
    const auto* standIn = dynamic_cast<const TrialHost*>(&host);
    return standIn && standIn->hasAsked;
}

void expectFollowed(const Host& host, const QString& path, const QList<Span>& spans) {
    if (const auto* standIn = dynamic_cast<const TrialHost*>(&host)) {
        for (const Span& span : spans)
            standIn->expect(path, span);
    }
}

} // namespace tw
