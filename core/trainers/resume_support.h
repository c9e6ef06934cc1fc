#pragma once

#include <QString>

namespace tw {

/// Whether a script hands `--resume_from_checkpoint` to `train()`. The Trainer accepts that flag and never reads it,
/// so a script that does not hand it on starts again from step 0.
enum class ResumeSupport : quint8 { Unknown, Ignored, Honoured };

/// The first release of TRL whose own scripts hand it on.
constexpr auto kFirstResumingTrl = "1.14.1";

/// By the script's Python source, which is only read as text. Unknown if it calls no `train()` itself.
[[nodiscard]] ResumeSupport resumeSupportOfScript(const QString& source);
/// By the version in the README.md that TRL writes into the output folder with each checkpoint.
[[nodiscard]] ResumeSupport resumeSupportOfTrl(const QString& modelCard);

} // namespace tw
