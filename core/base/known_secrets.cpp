#include "base/known_secrets.h"

#include "base/lists.h"
#include "base/literals.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <mutex>

namespace tw {
namespace {

constexpr size_t kShortestKnown = sizeof(quint64);
constexpr size_t kLongestKnown = 4096;
constexpr size_t kShortestInsideWord = 12;
constexpr size_t kShortestStorable = 20;
/// Limits the secrets that share their first bytes: each length costs one digest wherever those bytes occur.
constexpr size_t kMaxLengthsPerStart = 64;

quint64 digestOfSecret(std::string_view value) {
    return qFromLittleEndian<quint64>(
        QCryptographicHash::hash(QByteArrayView(value), QCryptographicHash::Sha256).constData());
}

bool isWholeWord(std::string_view text, size_t start, size_t end) {
    return (start == 0 || !isAsciiLetterOrDigit(text[start - 1])) &&
           (end == text.size() || !isAsciiLetterOrDigit(text[end]));
}

} // namespace

quint32 KnownSecrets::hashOfStart(const char* bytes) {
    return quint32((qFromLittleEndian<quint64>(bytes) * 0x9E3779B97F4A7C15) >> (64 - kStartBits));
}

void KnownSecrets::add(std::string_view value, Origin origin) {
    if (value.size() >= kShortestKnown && value.size() <= kLongestKnown)
        insert({hashOfStart(value.data()), quint32(value.size()), digestOfSecret(value)}, origin,
               origin == Setting && value.size() >= kShortestStorable && hasRandomWord(value));
}

void KnownSecrets::insert(const Fingerprint& fingerprint, Origin origin, bool isStorable) {
    const std::unique_lock lock(m_mutex);
    if (!m_digests.contains(fingerprint.digest)) {
        if (m_counts[origin] == kMaxPerOrigin)
            return;
        std::set<quint32>& lengths = m_lengthsByStart[fingerprint.start];
        if (lengths.size() == kMaxLengthsPerStart && !lengths.contains(fingerprint.length))
            return;
        lengths.insert(fingerprint.length);
        m_starts.set(fingerprint.start);
        m_digests.insert(fingerprint.digest);
        ++m_counts[origin];
        m_isEmpty = false;
        m_revision += origin == Query ? 0 : 1;
    }
    if (isStorable && m_storableDigests.insert(fingerprint.digest).second) {
        m_storable.push_back(fingerprint);
        if (m_storable.size() > kMaxStorable)
            m_storable.pop_front();
    }
}

void KnownSecrets::findIn(std::string_view text, SecretSpans& spans) const {
    if (m_isEmpty)
        return;
    const std::shared_lock lock(m_mutex);
    for (size_t at = 0; at + kShortestKnown <= text.size(); ++at) {
        const quint32 start = hashOfStart(text.data() + at);
        if (!m_starts[start]) [[likely]]
            continue;
        for (const size_t length : m_lengthsByStart.at(start)) {
            if (length <= text.size() - at && (length >= kShortestInsideWord || isWholeWord(text, at, at + length)) &&
                m_digests.contains(digestOfSecret(text.substr(at, length))))
                spans.push_back({at, at + length});
        }
    }
}

QStringList KnownSecrets::storableFingerprints() const {
    const std::shared_lock lock(m_mutex);
    return mapped(m_storable, [](const Fingerprint& each) {
        return u"%1:%2:%3"_s.arg(each.start, 0, 16).arg(each.length, 0, 16).arg(each.digest, 0, 16);
    });
}

void KnownSecrets::addFingerprints(const QStringList& fingerprints) {
    for (const QString& written : fingerprints) {
        const QStringList parts = written.split(u':');
        const Fingerprint read{parts.value(0).toUInt(nullptr, 16), parts.value(1).toUInt(nullptr, 16),
                               parts.value(2).toULongLong(nullptr, 16)};
        if (read.start < m_starts.size() && read.length >= kShortestStorable && read.length <= kLongestKnown)
            insert(read, Setting, true);
    }
}

} // namespace tw
