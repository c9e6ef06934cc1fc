#pragma once

#include "model/run_snapshot.h"

namespace tw {

/// An account of the run in Markdown, in the current language, with secrets masked. Outside text stands in code spans.
[[nodiscard]] QString reportOf(const RunDetail& run);

} // namespace tw
