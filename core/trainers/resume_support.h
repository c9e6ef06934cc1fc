#pragma once

#include "base/file_system.h"
#include "model/program.h"
#include "model/resume_support.h"

#include <QString>

namespace tw {

/// By the script's Python source, which is only read as text. Unknown if it calls no `train()` itself.
[[nodiscard]] ResumeSupport resumeSupportOfScript(const QString& source);
/// The file that tells whether a program can resume: its script, or TRL's model card in the run. Empty if neither
/// exists.
[[nodiscard]] FileInfo resumeSupportFile(const FileSystem& host, const Program& program, const QString& workingFolder,
                                         const QString& run);
[[nodiscard]] ResumeSupport resumeSupportIn(const FileSystem& host, const QString& file);

} // namespace tw
