#include "text/encoding.h"

#include <algorithm>

namespace tw {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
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
    const std::string_view text = filter.feed(bytes);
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

std::string_view BomFilter::feed(std::string_view bytes) {
    if (!m_decided) {
        m_buffer += bytes;
        bytes = m_buffer;
        for (const std::string_view mark : {kUtf8Mark, kLittleMark, kBigMark}) {
            if (bytes.size() < mark.size() && mark.starts_with(bytes))
                return {};
        }
        m_decided = true;
        if (bytes.starts_with(kUtf8Mark))
            bytes.remove_prefix(kUtf8Mark.size());
        else if (bytes.starts_with(kLittleMark))
            m_utf16.emplace(QStringDecoder::Utf16LE);
        else if (bytes.starts_with(kBigMark))
            m_utf16.emplace(QStringDecoder::Utf16BE);
    }
    if (!m_utf16)
        return bytes;
    QString text =
        std::exchange(m_halfPair, {}) + QString((*m_utf16)(QByteArrayView(bytes.data(), qsizetype(bytes.size()))));
    if (!text.isEmpty() && text.back().isHighSurrogate()) {
        m_halfPair = text.right(1);
        text.chop(1);
    }
    m_buffer = text.toStdString();
    return m_buffer;
}

} // namespace tw
