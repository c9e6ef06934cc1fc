#include "base/code_pages.h"

#include <QStringDecoder>

#include <string>

namespace tw {

std::optional<QString> decodeCodePage(std::string_view bytes, std::string_view encoding) {
    QStringDecoder decoder(std::string(encoding).c_str(), QStringDecoder::Flag::Stateless);
    return decoder.isValid() ? std::optional<QString>(decoder(QByteArrayView(bytes))) : std::nullopt;
}

} // namespace tw
