// The part of RemoteHost that sends many questions about files as one request.
#include "base/lists.h"
#include "hosts/remote/remote_host.h"

namespace tw {
namespace {

/// The worker prints nothing while it works on one command, and is replaced if it is silent for long.
constexpr qsizetype kQueriesPerCommand = 100;

/// A request whose commands each have a function that takes the reply.
struct QuestionBatch {
    using Taker = std::function<void(const wire::Reply&)>;

    void add(const QByteArray& command, const QStringList& paths, Taker take) {
        request.commands += command;
        request.paths += paths;
        takers += std::move(take);
    }

    /// `kind` is that of a query of `stat_all`, and `lookUp` is the function of StatResults that answers it.
    template <typename Answer>
    void addQueries(QChar kind, const QStringList& all, std::map<QString, Answer>& answers,
                    Answer (wire::StatResults::*lookUp)(const QString&) const) {
        for (qsizetype first = 0; first < all.size(); first += kQueriesPerCommand) {
            const QStringList paths = all.mid(first, kQueriesPerCommand);
            const auto queryOf = [kind](const QString& path) -> QString { return kind + wire::tidyPath(path); };
            add(wire::call("stat_all", mapped(paths, queryOf)), paths,
                [this, paths, &answers, lookUp](const wire::Reply& reply) {
                    const std::optional<wire::StatResults> results = wire::parseStatResults(reply.output);
                    hasFailed = hasFailed || !results;
                    for (qsizetype index = 0; results && index < paths.size(); ++index)
                        answers.emplace(paths[index], (*results.*lookUp)(paths[index]));
                });
        }
    }

    template <typename Answer>
    void addEach(const QSet<QString>& paths, QByteArray (*ask)(const QString&), Answer (*read)(const wire::Reply&),
                 std::map<QString, Answer>& answers) {
        for (const QString& path : paths)
            add(ask(path), {path}, [path, read, &answers](const wire::Reply& reply) { answers[path] = read(reply); });
    }

    ShellRequest request;
    QList<Taker> takers;
    bool hasFailed = false;
};

} // namespace

bool RemoteHost::answer(const FileQuestions& questions, FetchedAnswers& answers) const {
    QuestionBatch batch;
    batch.addQueries(u'L', questions.listings.values(), answers.listings, &wire::StatResults::list);
    batch.addQueries(u'S', questions.infos.values(), answers.infos, &wire::StatResults::stat);
    batch.addEach(questions.links, wire::askIfLink, wire::isLinkIn, answers.links);
    batch.addEach(questions.realPaths, wire::askRealPath, wire::realPathIn, answers.realPaths);
    batch.addEach(questions.freeBytes, wire::askFreeBytes, wire::freeBytesIn, answers.freeBytes);
    batch.request.resumesInsideFrom = batch.takers.size();
    for (auto file = questions.spans.begin(); file != questions.spans.end(); ++file) {
        for (const Span& span : *file) {
            batch.add(wire::onSpan("bytes", file.key(), span), {file.key()},
                      [path = file.key(), span, &answers](const wire::Reply& reply) {
                          answers.addBytes(path, span, wire::bytesIn(reply, path, span));
                      });
        }
    }
    for (qsizetype index = 0; const wire::Reply& reply : m_connection.askAll(batch.request)) {
        if (reply.status == wire::Reply::Lost)
            return false;
        batch.takers[index++](reply);
    }
    m_statCache.expire();
    return !batch.hasFailed;
}

} // namespace tw
