#pragma once

#include <QtGlobal>

namespace tw {

/// Whether a script hands `--resume_from_checkpoint` to `train()`. The Trainer accepts that flag and never reads it,
/// so a script that does not hand it on starts again from step 0.
enum class ResumeSupport : quint8 { Unknown, Ignored, Honoured };

} // namespace tw
