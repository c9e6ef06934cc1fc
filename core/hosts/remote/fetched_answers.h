#pragma once

#include "hosts/host.h"

#include <QMap>
#include <QSet>

#include <map>
#include <utility>

namespace tw {

/// Questions about the files of a remote host that are to travel together.
struct FileQuestions {
    QSet<QString> listings;
    QSet<QString> infos;
    QSet<QString> links; ///< Whether each is a symbolic link.
    QSet<QString> realPaths;
    QSet<QString> freeBytes;
    QMap<QString, QList<Span>> spans; ///< Those of one file are sorted, and do not touch.

    /// Joins the span with those that it touches.
    void addSpan(const QString& path, Span span);
};

/// What a remote host has answered to FileQuestions. The answers do not age by themselves: they are given only to a
/// thread that holds a Use, and so never make another reader's view of the host older.
class FetchedAnswers {
public:
    /// While it exists, the host answers this thread from `answers` where it can, and sends only the other requests.
    class Use {
    public:
        Use(const Host& host, const FetchedAnswers& answers);
        ~Use();
        Q_DISABLE_COPY_MOVE(Use)

    private:
        std::pair<const Host*, const FetchedAnswers*> m_before;
    };

    [[nodiscard]] static bool areInUse(const Host& host);
    /// Those that this thread uses for the host. Empty if it holds no Use.
    [[nodiscard]] static const FetchedAnswers& inUse(const Host& host);

    /// `bytes` is shorter than the span if the file ends there.
    void addBytes(const QString& path, const Span& span, const Result<QByteArray>& bytes);
    /// Nothing unless all of the span was asked for.
    [[nodiscard]] std::optional<Result<QByteArray>> bytesOf(const QString& path, const Span& span) const;
    /// The span without a start that has been fetched.
    [[nodiscard]] Span missingPartOf(const QString& path, const Span& span) const;

    std::map<QString, Result<QList<FileInfo>>> listings;
    std::map<QString, Result<FileInfo>> infos;
    std::map<QString, bool> links;
    std::map<QString, QString> realPaths; ///< Empty for a path that does not exist.
    std::map<QString, std::optional<qint64>> freeBytes;

private:
    struct Piece {
        Span span;
        Result<QByteArray> bytes;
    };

    std::multimap<QString, Piece> m_pieces;
};

/// The value under a key of one of those maps.
template <typename Value>
[[nodiscard]] std::optional<Value> answerIn(const std::map<QString, Value>& answers, const QString& path) {
    const auto found = answers.find(path);
    return found == answers.end() ? std::nullopt : std::make_optional(found->second);
}

} // namespace tw
