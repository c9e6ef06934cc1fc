#include "hosts/remote/fetched_answers.h"

#include <algorithm>

namespace tw {
namespace {

std::pair<const Host*, const FetchedAnswers*>& answersOfThisThread() {
    thread_local std::pair<const Host*, const FetchedAnswers*> used;
    return used;
}

qint64 endOfSpan(const Span& span) { return span.offset + span.length; }

} // namespace

void FileQuestions::addSpan(const QString& path, Span span) {
    QList<Span>& known = spans[path];
    const auto first = std::ranges::lower_bound(known, span.offset, {}, endOfSpan);
    const auto last = std::ranges::upper_bound(known, endOfSpan(span), {}, &Span::offset);
    if (first != last) {
        const qint64 end = qMax(endOfSpan(span), endOfSpan(*(last - 1)));
        span.offset = qMin(span.offset, first->offset);
        span.length = end - span.offset;
    }
    const qsizetype index = first - known.begin();
    known.remove(index, last - first);
    known.insert(index, span);
}

FetchedAnswers::Use::Use(const Host& host, const FetchedAnswers& answers)
    : m_before(std::exchange(answersOfThisThread(), {&host, &answers})) {}

FetchedAnswers::Use::~Use() { answersOfThisThread() = m_before; }

bool FetchedAnswers::areInUse(const Host& host) { return answersOfThisThread().first == &host; }

const FetchedAnswers& FetchedAnswers::inUse(const Host& host) {
    static const auto* none = new FetchedAnswers; // Never destroyed: abandoned work may read it while the program ends.
    return areInUse(host) ? *answersOfThisThread().second : *none;
}

void FetchedAnswers::addBytes(const QString& path, const Span& span, const Result<QByteArray>& bytes) {
    bool isCovered = false;
    for (auto [known, last] = m_pieces.equal_range(path); bytes && known != last; ++known) {
        Piece& piece = known->second; // Each piece that ends inside the span is continued.
        const qint64 end = endOfSpan(piece.span);
        if (!piece.bytes || piece.bytes->size() < piece.span.length || end < span.offset || end >= endOfSpan(span))
            continue;
        *piece.bytes += bytes->mid(end - span.offset);
        piece.span.length = endOfSpan(span) - piece.span.offset;
        isCovered = isCovered || piece.span.offset <= span.offset;
    }
    if (!isCovered)
        m_pieces.emplace(path, Piece{span, bytes});
}

std::optional<Result<QByteArray>> FetchedAnswers::bytesOf(const QString& path, const Span& span) const {
    for (auto [known, end] = m_pieces.equal_range(path); known != end; ++known) {
        const Piece& piece = known->second;
        if (piece.span.offset <= span.offset && endOfSpan(span) <= endOfSpan(piece.span))
            return piece.bytes ? piece.bytes->mid(span.offset - piece.span.offset, span.length) : piece.bytes;
    }
    return std::nullopt;
}

Span FetchedAnswers::missingPartOf(const QString& path, const Span& span) const {
    qint64 from = span.offset;
    for (auto [known, end] = m_pieces.equal_range(path); known != end; ++known) {
        const Piece& piece = known->second;
        if (piece.bytes && piece.bytes->size() == piece.span.length && piece.span.offset <= span.offset)
            from = qMax(from, endOfSpan(piece.span));
    }
    return {from, endOfSpan(span) - from};
}

} // namespace tw
