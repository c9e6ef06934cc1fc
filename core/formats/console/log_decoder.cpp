#include "formats/console/log_decoder.h"

#include "base/encoding.h"

#include <QStringDecoder>

#include <utility>

namespace tw {
namespace {

constexpr std::string_view kGzipSign = "\x1F\x8B\x08";
constexpr auto kDecodeStep = size_t(128 * kKiB);

QStringConverter::Encoding encodingOfLog(std::string_view start) {
    return QStringConverter::encodingForData(start.substr(0, 2)).value_or(QStringConverter::Utf8);
}

} // namespace

std::optional<LogDecoder> LogDecoder::forStart(std::string_view start) {
    if (!start.starts_with(kGzipSign) && encodingOfLog(start) == QStringConverter::Utf8)
        return std::nullopt;
    LogDecoder decoder;
    if (start.starts_with(kGzipSign))
        decoder.m_inflater.emplace();
    return decoder;
}

bool LogDecoder::mayBeNeededFor(std::string_view start) {
    return (start.size() < kGzipSign.size() && kGzipSign.starts_with(start)) || (start.size() == 1 && !isUtf8(start));
}

std::string_view LogDecoder::toUtf8(std::string_view bytes) {
    if (m_encoding == QStringConverter::Utf8)
        return bytes;
    m_undecoded += bytes;
    if (m_undecoded.size() < 2)
        return {};
    if (!m_encoding)
        m_encoding = encodingOfLog(m_undecoded);
    if (m_encoding == QStringConverter::Utf8)
        return m_text = std::exchange(m_undecoded, {});
    QStringDecoder decoder(*m_encoding, QStringDecoder::Flag::ConvertInitialBom);
    QString text = decoder(QByteArrayView(m_undecoded).chopped(qsizetype(m_undecoded.size() % 2)));
    text.chop(!text.isEmpty() && text.back().isHighSurrogate() ? 1 : 0);
    m_undecoded.erase(0, 2 * size_t(text.size()));
    return m_text = text.toStdString();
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
        const std::string_view text = toUtf8(bytes);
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
    copy.m_encoding = m_encoding;
    copy.m_undecoded = m_undecoded;
    copy.m_bytesTaken = m_bytesTaken;
    copy.m_textGiven = m_textGiven;
    return copy;
}

} // namespace tw
