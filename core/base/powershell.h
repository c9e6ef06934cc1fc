#pragma once

#include <QMap>
#include <QStringList>

// Lines that Windows PowerShell 5.1 and PowerShell 7 read alike.
namespace tw {

/// A string in which nothing is expanded.
[[nodiscard]] QString powerShellString(const QString& text);

/// A command, with what must come before it.
struct PowerShellCall {
    QString workingFolder = {};
    QMap<QString, QString> variables = {};
    QStringList command = {};
    /// If there are any, they are written to a temporary YAML file, whose path is put before the word at `fileAt`.
    QStringList fileLines = {};
    qsizetype fileAt = 0;

    /// The program gets each word unchanged, and does not start if the folder is missing.
    [[nodiscard]] QString line() const;
};

} // namespace tw
