#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>

namespace tw {

using namespace Qt::StringLiterals;

constexpr qint64 kKiB = 1024;
constexpr qint64 kMiB = 1024 * kKiB;
constexpr qint64 kGiB = 1024 * kMiB;

[[nodiscard]] inline std::string_view view(const QByteArray& bytes) {
    return {bytes.constData(), size_t(bytes.size())};
}
[[nodiscard]] inline QByteArray toBytes(std::string_view bytes) { return {bytes.data(), qsizetype(bytes.size())}; }
[[nodiscard]] inline QString fromUtf8(std::string_view bytes) {
    return QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
}
[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace tw
