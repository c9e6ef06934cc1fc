#pragma once

#include "model/run_snapshot.h"

// Lines for a shell, with secrets masked.
namespace tw {

struct ResumeAdvice {
    QString command; ///< Empty unless it is known to go on from the checkpoint.
    /// With no command: why not, and what to change. With one: what to do before running it, if anything.
    /// Plain sentences in the current language, which hold no text from the run but the names of variables.
    QString note;
};

[[nodiscard]] ResumeAdvice resumeAdvice(const RunDetail& run, const Checkpoint& checkpoint);
/// Empty if the trainer has no such command, or it would not work for this checkpoint.
[[nodiscard]] QString useCommand(const RunDetail& run, const Checkpoint& checkpoint, Use use);

} // namespace tw
