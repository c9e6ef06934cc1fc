#pragma once

#include <QFile>

namespace tw {

/// The bytes of a file from `resources`, such as ":/layouts.json". Empty in a program that does not link them.
[[nodiscard]] inline QByteArray embeddedFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace tw
