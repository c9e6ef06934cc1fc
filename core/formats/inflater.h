#pragma once

#include "base/literals.h"

#include <memory>
#include <string>

struct z_stream_s;

namespace tw {

/// Unpacks a gzip or zlib stream piece by piece. Members written one after another count as one stream.
class Inflater {
public:
    Inflater();
    ~Inflater();
    /// The copy continues from the same position in the stream.
    Inflater(const Inflater& other);
    Inflater& operator=(Inflater other);

    [[nodiscard]] static bool looksCompressed(std::string_view start);

    /// Takes bytes off the front of `input`, and appends at most `limit` bytes to `output`. Returns how many.
    /// Call until `input` is empty and nothing is appended.
    size_t inflate(std::string_view& input, std::string& output, size_t limit);
    [[nodiscard]] bool isBroken() const { return m_broken; }
    [[nodiscard]] bool isInsideMember() const;
    /// The limit on output for the input so far, against decompression bombs. Real logs compress far less.
    [[nodiscard]] qint64 saneOutput() const { return qMax(64 * kMiB, 500 * m_taken); }

private:
    std::unique_ptr<z_stream_s> m_stream;
    bool m_broken = false;
    qint64 m_taken = 0;
};

} // namespace tw
