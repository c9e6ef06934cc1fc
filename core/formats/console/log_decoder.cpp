#include "formats/console/log_decoder.h"

#include "base/encoding.h"
#include "formats/format.h"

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
    LogDecoder decoder;
    for (const Format& format : allFormats()) {
        if (format.consoleTextOf && start.starts_with(format.signature))
            decoder.m_textOfRecord = format.consoleTextOf;
    }
    const bool hasMark = start.starts_with(kUtf8Mark) || encodingOfLog(start) != QStringConverter::Utf8;
    if (!decoder.m_textOfRecord && !start.starts_with(kGzipSign) && !hasMark)
        return std::nullopt;
    if (start.starts_with(kGzipSign))
        decoder.m_inflater.emplace();
    return decoder;
}

bool LogDecoder::mayBeNeededFor(std::string_view start) {
    const auto mayBecome = [&](std::string_view sign) { return start.size() < sign.size() && sign.starts_with(start); };
    return mayBecome(kGzipSign) || mayBecome(kUtf8Mark) ||
           std::ranges::any_of(allFormats(), mayBecome, &Format::signature) || (start.size() == 1 && !isUtf8(start));
}

std::string_view LogDecoder::toUtf8(std::string_view bytes) {
    if (m_encoding == QStringConverter::Utf8 || m_textOfRecord)
        return bytes;
    m_undecoded += bytes;
    if (m_undecoded.size() < 2)
        return {};
    if (!m_encoding) {
        m_encoding = encodingOfLog(m_undecoded);
        if (m_encoding != QStringConverter::Utf8)
            m_powerShell.emplace();
        else if (m_undecoded.starts_with(kUtf8Mark.substr(0, 2))) // Many other programs write this mark too.
            m_powerShell.emplace(PowerShellText::OnlyPython);
    }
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
        if (m_textOfRecord) {
            m_unpacked.clear();
            m_records.feed(bytes, [this](std::string_view record) { m_unpacked += m_textOfRecord(record); });
            bytes = m_unpacked;
        }
        m_bytesTaken += qint64(before - input.size());
        std::string_view text = toUtf8(bytes);
        if (m_powerShell)
            text = m_text = m_powerShell->feed(text);
        m_textGiven += qint64(text.size());
        if (!text.empty() || (bytes.empty() && input.empty()))
            return text;
    }
}

LogDecoder LogDecoder::restarted() const {
    LogDecoder fresh;
    fresh.m_textOfRecord = m_textOfRecord;
    if (m_inflater)
        fresh.m_inflater.emplace();
    return fresh;
}

LogDecoder LogDecoder::bookmark() const {
    LogDecoder copy;
    copy.m_inflater = m_inflater;
    copy.m_textOfRecord = m_textOfRecord;
    copy.m_records = m_records;
    copy.m_encoding = m_encoding;
    copy.m_undecoded = m_undecoded;
    copy.m_powerShell = m_powerShell;
    copy.m_bytesTaken = m_bytesTaken;
    copy.m_textGiven = m_textGiven;
    return copy;
}

QByteArray logPieceAsUtf8(const QByteArray& piece) {
    const qsizetype lineEnd = piece.contains('\0') ? piece.indexOf(QByteArrayView("\r\0\n\0", 4)) : -1;
    if (lineEnd < 0)
        return piece;
    const QByteArray marked = (piece.startsWith("\xFF\xFE") ? "" : "\xFF\xFE") + piece.sliced(lineEnd % 2);
    std::string_view input = view(marked);
    LogDecoder decoder;
    QByteArray text;
    for (std::string_view part = decoder.next(input); !part.empty(); part = decoder.next(input))
        text.append(part.data(), qsizetype(part.size()));
    return text;
}

} // namespace tw
