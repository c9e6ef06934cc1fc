#pragma once

#include "support/command_line_run.h"
#include "support/sandbox.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace tw::test {

/// Puts a program into the sandbox and returns its path, which on Windows gets `.exe`.
/// The keys of `answers` are its arguments joined by `|`, or `*` for any others. Each answer may have `output`,
/// `errors`, `seconds` to wait after printing them, and `status`. Each call adds `PID ARGUMENTS` to `PATH.calls`.
inline QString installFakeTool(const Sandbox& sandbox, const QString& relative, const QJsonObject& answers = {}) {
    QString path = sandbox.path(relative) + (kIsWindows ? ".exe" : "");
    sandbox.write(path + ".answers", QJsonDocument(answers).toJson());
    if (!QFile::exists(path) && !QFile::copy(programPath("fake_tool"), path))
        qFatal("Cannot write %s", qPrintable(path));
    return path;
}

} // namespace tw::test
