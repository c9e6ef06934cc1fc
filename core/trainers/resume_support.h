#pragma once

#include "model/resume_support.h"

#include <QString>

namespace tw {

/// The first release of TRL whose own scripts hand it on.
constexpr auto kFirstResumingTrl = "1.14.1";

/// By the script's Python source, which is only read as text. Unknown if it calls no `train()` itself.
[[nodiscard]] ResumeSupport resumeSupportOfScript(const QString& source);
/// By the version in the README.md that TRL writes into the output folder with each checkpoint.
[[nodiscard]] ResumeSupport resumeSupportOfTrl(const QString& modelCard);

} // namespace tw
