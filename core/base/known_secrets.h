#pragma once

#include "base/secret_spans.h"

#include <QStringList>

#include <array>
#include <atomic>
#include <bitset>
#include <deque>
#include <set>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>

namespace tw {

/// Recognises the values that it has been given, wherever they stand. It holds a fingerprint of each, never the value.
/// Any thread may use it.
class KnownSecrets {
public:
    /// Each origin has its own room, so that a log full of signed URLs cannot crowd out a key.
    enum Origin : quint8 { Setting, Text, Query };

    static constexpr int kMostOfAnOrigin = 10'000;
    static constexpr size_t kMostLasting = 1000;

    /// A value is left out if it has under 8 or over 4,096 bytes, or if its origin has no room left.
    void add(std::string_view value, Origin origin);
    /// Adds the places of the known values to `spans`. A short one counts only as a whole word.
    void findIn(std::string_view text, SecretSpans& spans) const;
    /// Rises with each new value, except those of Query: a busy log has new ones all the time.
    [[nodiscard]] int revision() const { return m_revision; }

    /// The fingerprints that may be stored: those of the newest settings whose values are too random to be guessed.
    [[nodiscard]] QStringList lastingFingerprints() const;
    void addFingerprints(const QStringList& fingerprints);

private:
    static constexpr int kStartBits = 20;

    struct Fingerprint {
        quint32 start = 0; ///< A short hash of the first eight bytes, which picks the places worth a digest.
        quint32 length = 0;
        quint64 digest = 0;
    };

    [[nodiscard]] static quint32 hashOfStart(const char* bytes);
    void insert(const Fingerprint& fingerprint, Origin origin, bool isLasting);

    mutable std::shared_mutex m_mutex;
    std::bitset<size_t(1) << kStartBits> m_starts;
    std::unordered_map<quint32, std::set<quint32>> m_lengthsByStart;
    std::unordered_set<quint64> m_digests;
    std::array<int, 3> m_counts{};
    std::deque<Fingerprint> m_lasting;            ///< Oldest first.
    std::unordered_set<quint64> m_lastingDigests; ///< Also of those that newer ones have pushed out.
    std::atomic<bool> m_isEmpty = true;
    std::atomic<int> m_revision = 0;
};

} // namespace tw
