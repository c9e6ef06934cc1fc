#include "formats/inflater.h"

#include "base/bytes.h"

#include <zlib.h>

namespace tw {

Inflater::Inflater() : m_stream(std::make_unique<z_stream>()) {
    constexpr int kEitherHeader = 32;
    m_broken = inflateInit2(m_stream.get(), MAX_WBITS + kEitherHeader) != Z_OK;
}

Inflater::Inflater(const Inflater& other)
    : m_stream(std::make_unique<z_stream>()),
      m_broken(other.m_broken || inflateCopy(m_stream.get(), other.m_stream.get()) != Z_OK), m_taken(other.m_taken) {}

Inflater& Inflater::operator=(Inflater other) {
    std::swap(m_stream, other.m_stream);
    m_broken = other.m_broken;
    m_taken = other.m_taken;
    return *this;
}

Inflater::~Inflater() { inflateEnd(m_stream.get()); }

bool Inflater::looksCompressed(std::string_view start) {
    if (start.size() < 3)
        return false;
    const int header = quint8(start[0]) << 8 | quint8(start[1]);
    return start.starts_with("\x1F\x8B\x08") || (start[0] == 0x78 && header % 31 == 0);
}

bool Inflater::isInsideMember() const { return m_stream->total_in > 0; }

size_t Inflater::inflate(std::string_view& input, std::string& output, size_t limit) {
    if (m_broken) {
        input = {};
        return 0;
    }
    if (!isInsideMember()) // Zeros may pad a file after its last member.
        input.remove_prefix(findNonZero(input));
    const size_t before = output.size();
    output.resize(before + limit);
    m_stream->next_in = reinterpret_cast<const Bytef*>(input.data());
    m_stream->avail_in = uInt(input.size());
    m_stream->next_out = reinterpret_cast<Bytef*>(output.data() + before);
    m_stream->avail_out = uInt(limit);
    const int status = ::inflate(m_stream.get(), Z_NO_FLUSH);
    m_taken += qint64(input.size() - m_stream->avail_in);
    input.remove_prefix(input.size() - m_stream->avail_in);
    output.erase(output.size() - m_stream->avail_out);
    if (status == Z_STREAM_END)
        inflateReset(m_stream.get());
    else if (status != Z_OK && status != Z_BUF_ERROR)
        m_broken = true;
    return output.size() - before;
}

} // namespace tw
