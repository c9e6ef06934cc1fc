#include "formats/common/image_header.h"

#include <QtEndian>

#include <limits>

namespace tw {
namespace {

struct ImageSize {
    qint64 width = 0;
    qint64 height = 0;
};

/// A JPEG is a row of segments, each with a marker and a length. The size is in the one that starts the frame.
ImageSize jpegSize(std::string_view bytes) {
    constexpr size_t kFrameHeader = 9;
    for (size_t at = 2; at + kFrameHeader <= bytes.size() && bytes[at] == '\xFF';) {
        const auto marker = quint8(bytes[at + 1]);
        if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
            return {qFromBigEndian<quint16>(&bytes[at + 7]), qFromBigEndian<quint16>(&bytes[at + 5])};
        at += marker == 0xFF ? 1 : 2 + size_t(qFromBigEndian<quint16>(&bytes[at + 2])); // 0xFF is padding.
    }
    return {};
}

} // namespace

std::optional<LoggedImage> identifyImage(const QByteArray& bytes) {
    constexpr qsizetype kLongestHeader = 26;
    if (bytes.size() < kLongestHeader)
        return std::nullopt;
    const char* data = bytes.constData();
    QByteArray format;
    ImageSize size;
    if (bytes.startsWith("\x89PNG\r\n\x1A\n") && view(bytes).substr(12, 4) == "IHDR") {
        format = "png";
        size = {qFromBigEndian<quint32>(data + 16), qFromBigEndian<quint32>(data + 20)};
    } else if (bytes.startsWith("\xFF\xD8")) {
        format = "jpeg";
        size = jpegSize(view(bytes));
    } else if (bytes.startsWith("GIF87a") || bytes.startsWith("GIF89a")) {
        format = "gif";
        size = {qFromLittleEndian<quint16>(data + 6), qFromLittleEndian<quint16>(data + 8)};
    } else if (bytes.startsWith("BM") && qFromLittleEndian<quint32>(data + 14) >= 40) {
        format = "bmp"; // A negative height means that the top row comes first.
        size = {qFromLittleEndian<qint32>(data + 18), qAbs(qint64(qFromLittleEndian<qint32>(data + 22)))};
    }
    if (qMin(size.width, size.height) <= 0 || qMax(size.width, size.height) > std::numeric_limits<int>::max())
        return std::nullopt;
    return LoggedImage{bytes, format, int(size.width), int(size.height)};
}

} // namespace tw
