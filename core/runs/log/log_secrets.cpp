#include "runs/log/log_secrets.h"

#include "base/bytes.h"
#include "base/secret_names.h"
#include "base/secrets.h"
#include "formats/console/terminal.h"

#include <algorithm>

namespace tw {
namespace {

/// A value may be on the line after its name, so consecutive scans overlap by this much.
constexpr qint64 kSecretsOverlap = kKiB;
/// A remote host searches at most kLongestHostSearch bytes at a time. A range with a match is split and searched again,
/// until it is short enough to fetch.
constexpr qint64 kLongestHostSearch = 16 * kMiB;
constexpr qint64 kLongestFetched = 2 * LogText::kBlock;
constexpr qint64 kSearchParts = 8;

/// For `grep -i -E`: a secret's name before a long word, a name alone at a line's end, or a command that takes one.
constexpr auto kRemoteSecretSigns =
    "(token|keys?|key_?id|secrets?|pass(w(or)?d|phrase)?|pwd|credentials?|webhook(_url)?|auth(orization)?|"
    "sig(nature)?|cookie|use.wandb|bearer|basic)([^a-z0-9_]|\x1B\\[[0-9;]*m)+([^ ,\"']{2}[^ .,\"']{6}|$)|"
    "://[^/ ]*@|/hook/|hooks[./]|login|sshpass|mysql|redis-cli|ossutil|curl[ \"']";

void appendWithoutControls(std::string& plain, std::string_view segments) {
    if (findStrayControl(segments) == segments.size()) {
        plain += segments;
        return;
    }
    for (std::string scratch; !segments.empty();)
        plain.append(takePiece(segments, scratch).text) += '\n';
}

} // namespace

bool LogSecrets::learn(const LogText& text, qint64 budget) {
    const qint64 end = m_readUntil + qMin(budget, text.size - m_readUntil);
    const bool canSearchOnHost = text.host->isRemote() && text.bookmarks.isEmpty();
    while (m_readUntil < end) {
        const bool isTooLongToFetch = canSearchOnHost && end - m_readUntil > kLongestFetched;
        if (!(isTooLongToFetch ? searchOnHost(text, qMin(end, m_readUntil + kLongestHostSearch)) : read(text, end)))
            return false;
    }
    return m_readUntil < text.size;
}

bool LogSecrets::searchOnHost(const LogText& text, qint64 end) {
    const qint64 length = end - m_readUntil;
    // Search a little past the end, to cover a line that crosses it.
    if (!text.host->mayHold(text.path, {m_next, qMin(text.size, end + LogText::kBlock) - m_next}, kRemoteSecretSigns)) {
        m_readUntil = end;
        m_next = end < text.size ? end : end - kSecretsOverlap;
        return true;
    }
    if (length <= kLongestFetched)
        return read(text, end);
    const qint64 part = qMax(kLongestFetched, length / kSearchParts);
    while (m_readUntil < end) {
        if (!searchOnHost(text, qMin(end, m_readUntil + part)))
            return false;
    }
    return true;
}

bool LogSecrets::read(const LogText& text, qint64 end) {
    const qint64 start = qMax<qint64>(0, m_next - kSecretsOverlap);
    LogCursor cursor(text, start);
    SegmentSplitter cutter(start);
    std::string plain;
    // Skip a partial first line: the second half of `eos_token` would be mistaken for `token`.
    const auto take = [&](std::string_view segments, qint64 offset) {
        if (offset > start || start == 0)
            appendWithoutControls(plain, segments);
    };
    while (cutter.pendingOffset() < end) {
        const std::string_view bytes = cursor.next(cursor.offset() < end ? end : cursor.offset() + 16 * kKiB);
        if (bytes.empty()) {
            take(cutter.pending(), cutter.pendingOffset());
            break;
        }
        cutter.feed(bytes, take);
        if (std::ssize(plain) > LogText::kBlock) {
            learnSecrets(plain);
            const size_t kept = plain.size() - size_t(kSecretsOverlap);
            plain.erase(0, kept + findLineEnd(std::string_view(plain).substr(kept)));
        }
    }
    learnSecrets(plain);
    m_next = qMax(m_next, cutter.pendingOffset());
    m_readUntil = qMax(m_readUntil, cutter.pendingOffset() < end ? cursor.offset() : cutter.pendingOffset());
    return m_readUntil >= end;
}

void MaskedLog::open(const LogText& text) {
    m_unreadMiddle = qMax<qint64>(0, text.size - 2 * kAlwaysRead);
    m_end = LogSecrets(m_unreadMiddle > 0 ? text.size - kAlwaysRead : 0);
    if (m_unreadMiddle > 0)
        LogSecrets().learn(text, kAlwaysRead);
    grow(text);
}

void MaskedLog::grow(const LogText& text) {
    m_text = text;
    m_end.learn(text, text.size);
}

LogRange MaskedLog::fold(qint64 begin, qint64 end, const LogQuery& query) const {
    const bool knowsAll = m_unreadMiddle == 0;
    LogRange range = collapseRange(m_text, begin, end, query);
    if (knowsAll || std::ranges::none_of(range.rows, [](const LogRow& row) { return hasRandomWord(view(row.text)); }))
        return range;
    {
        const std::lock_guard lock(m_middleMutex);
        LogSecrets(kAlwaysRead).learn(m_text, m_unreadMiddle);
        m_unreadMiddle = 0;
    }
    return collapseRange(m_text, begin, end, query); // A row may have matched a word that is now masked.
}

} // namespace tw
