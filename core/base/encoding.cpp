#include "base/encoding.h"

#include "base/code_pages.h"

#include <QStringDecoder>

#include <uchardet.h>

#include <algorithm>
#include <memory>

namespace tw {

bool isUtf8(std::string_view bytes) { return QByteArrayView(bytes).isValidUtf8(); }

QString decodeText(std::string_view bytes) {
    if (isUtf8(bytes))
        return fromUtf8(bytes);
    // uchardet needs five Chinese characters to recognise them, and a line or a file of settings may have just one.
    const int passes = bytes.size() < kMiB ? 5 : 1;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    for (int pass = 0; pass < passes; ++pass)
        uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    const char* name = uchardet_get_charset(detector.get());
    if (const auto known = QStringConverter::encodingForName(name))
        return QStringDecoder(*known, QStringDecoder::Flag::Stateless)(QByteArrayView(bytes));
    const std::optional<QString> text = decodeCodePage(bytes, name);
    return text ? *text : fromUtf8(bytes);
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

} // namespace tw
