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

/// Finds secrets that were seen earlier, anywhere in a text. Only a fingerprint of each is kept, never the value.
/// Thread-safe.
class KnownSecrets {
public:
    /// Each origin has its own limit, so that a log full of signed URLs cannot crowd out a key.
    enum Origin : quint8 { Setting, Text, Query };

    static constexpr int kMaxPerOrigin = 10'000;
    static constexpr size_t kMaxStorable = 1000;

    /// A value is left out if it has under 8 or over 4,096 bytes, or if its origin has reached the limit.
    void add(std::string_view value, Origin origin);
    /// Adds the places of the known values to `spans`. A short value counts only as a whole word.
    void findIn(std::string_view text, SecretSpans& spans) const;
    /// Increases with each new value, except for URL parameters, which a busy log brings all the time.
    [[nodiscard]] int revision() const { return m_revision; }

    /// The fingerprints that may be stored: those of the newest settings whose values are too random to be guessed.
    [[nodiscard]] QStringList storableFingerprints() const;
    void addFingerprints(const QStringList& fingerprints);

private:
    static constexpr int kStartBits = 20;

    struct Fingerprint {
        quint32 start = 0; ///< A short hash of the first eight bytes, which picks the places worth a digest.
        quint32 length = 0;
        quint64 digest = 0;
    };

    [[nodiscard]] static quint32 hashOfStart(const char* bytes);
    void insert(const Fingerprint& fingerprint, Origin origin, bool isStorable);

    mutable std::shared_mutex m_mutex;
    std::bitset<size_t(1) << kStartBits> m_starts;
    std::unordered_map<quint32, std::set<quint32>> m_lengthsByStart;
    std::unordered_set<quint64> m_digests;
    std::array<int, 3> m_counts{};
    std::deque<Fingerprint> m_storable;            ///< Oldest first.
    std::unordered_set<quint64> m_storableDigests; ///< Includes those dropped from m_storable.
    std::atomic<bool> m_isEmpty = true;
    std::atomic<int> m_revision = 0;
};

} // namespace tw
