#include "base/encoding.h"

#include <algorithm>

namespace tw {
namespace {

constexpr std::string_view kLittleMark = "\xFF\xFE";
constexpr std::string_view kBigMark = "\xFE\xFF";

bool isHigh(char byte) { return quint8(byte) >= 0x80; }

/// Common Chinese characters are two high bytes; an accented Latin letter usually stands alone.
bool pairsUpLikeGbk(std::string_view bytes) {
    qsizetype balance = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
        if (!isHigh(bytes[i]))
            continue;
        if (quint8(bytes[i]) == 0xFF || ++i == bytes.size())
            return false;
        balance += isHigh(bytes[i]) ? 1 : -1;
    }
    return balance > 0;
}

} // namespace

bool isUtf8(std::string_view bytes) { return QByteArrayView(bytes.data(), qsizetype(bytes.size())).isValidUtf8(); }

QString decodeText(std::string_view bytes) {
    QString lenient = fromUtf8(bytes);
    if (isUtf8(bytes))
        return lenient;
    const auto bad = lenient.count(QChar::ReplacementCharacter);
    const auto good = std::ranges::count_if(lenient, [](QChar c) { return c.unicode() >= 0x80; }) - bad;
    if (good > bad)
        return lenient;
    const QByteArrayView raw(bytes.data(), qsizetype(bytes.size()));
    if (QStringDecoder gbk("GB18030"); gbk.isValid() && pairsUpLikeGbk(bytes)) {
        QString text = gbk(raw);
        if (!gbk.hasError())
            return text;
    }
    return good > 0 ? lenient : QString::fromLatin1(raw);
}

QByteArray fileToUtf8(std::string_view bytes) {
    BomFilter filter;
    std::string scratch;
    const std::string_view text = filter.feed(bytes, scratch);
    return isUtf8(text) ? toBytes(text) : decodeText(text).toUtf8();
}

std::string_view withoutCutCharacter(std::string_view bytes) {
    for (size_t back = 1; back <= std::min<size_t>(3, bytes.size()); ++back) {
        const auto byte = quint8(bytes[bytes.size() - back]);
        if (byte < 0x80)
            break;
        if (byte >= 0xC0) {
            const size_t length = byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : 2;
            return length > back ? bytes.substr(0, bytes.size() - back) : bytes;
        }
    }
    return bytes;
}

QString withoutControls(QString text) {
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text.at(i).category() == QChar::Other_Control)
            text[i] = u' ';
    }
    return text;
}

std::string_view BomFilter::feed(std::string_view bytes, std::string& scratch) {
    if (!m_held.empty())
        bytes = scratch = std::exchange(m_held, {}).append(bytes);
    if (!m_decided) {
        for (const std::string_view mark : {kUtf8Mark, kLittleMark, kBigMark}) {
            if (bytes.size() < mark.size() && mark.starts_with(bytes)) {
                m_held = bytes;
                return {};
            }
        }
        m_decided = true;
        if (bytes.starts_with(kLittleMark) || bytes.starts_with(kBigMark))
            m_utf16 = bytes.starts_with(kLittleMark) ? QStringDecoder::Utf16LE : QStringDecoder::Utf16BE;
        bytes.remove_prefix(m_utf16 ? kLittleMark.size() : bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
    }
    if (!m_utf16)
        return bytes;
    QStringDecoder decoder(*m_utf16, QStringDecoder::Flag::ConvertInitialBom);
    QString text = decoder(QByteArrayView(bytes.data(), qsizetype(bytes.size() / 2 * 2)));
    text.chop(!text.isEmpty() && text.back().isHighSurrogate() ? 1 : 0);
    m_held = bytes.substr(2 * size_t(text.size()));
    return scratch = text.toStdString();
}

} // namespace tw
