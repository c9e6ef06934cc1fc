#include "formats/console/log_decoder.h"

#include <algorithm>
#include <array>

namespace tw {
namespace {

constexpr std::string_view kGzipSign = "\x1F\x8B\x08";
constexpr std::array<std::string_view, 3> kEncodedSigns{kGzipSign, "\xFF\xFE", "\xFE\xFF"};
constexpr auto kDecodeStep = size_t(128 * kKiB);

} // namespace

std::optional<LogDecoder> LogDecoder::forStart(std::string_view start) {
    if (std::ranges::none_of(kEncodedSigns, [start](std::string_view sign) { return start.starts_with(sign); }))
        return std::nullopt;
    LogDecoder decoder;
    if (start.starts_with(kGzipSign))
        decoder.m_inflater.emplace();
    return decoder;
}

bool LogDecoder::mayBeNeededFor(std::string_view start) {
    return std::ranges::any_of(kEncodedSigns, [start](std::string_view sign) {
        return start.size() < sign.size() && sign.starts_with(start);
    });
}

std::string_view LogDecoder::next(std::string_view& input) {
    while (true) {
        const size_t before = input.size();
        std::string_view bytes = input.substr(0, kDecodeStep);
        if (m_inflater) {
            m_unpacked.clear();
            m_inflater->inflate(input, m_unpacked, kDecodeStep);
            bytes = m_unpacked;
        } else {
            input.remove_prefix(bytes.size());
        }
        m_bytesTaken += qint64(before - input.size());
        const std::string_view text = m_filter.feed(bytes, m_text);
        m_textGiven += qint64(text.size());
        if (!text.empty() || (bytes.empty() && input.empty()))
            return text;
    }
}

LogDecoder LogDecoder::restarted() const {
    LogDecoder fresh;
    if (m_inflater)
        fresh.m_inflater.emplace();
    return fresh;
}

LogDecoder LogDecoder::bookmark() const {
    LogDecoder copy;
    copy.m_inflater = m_inflater;
    copy.m_filter = m_filter;
    copy.m_bytesTaken = m_bytesTaken;
    copy.m_textGiven = m_textGiven;
    return copy;
}

} // namespace tw
