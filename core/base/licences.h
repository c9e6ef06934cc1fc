#pragma once

#include <QString>

namespace tw {

/// Trainwatch's licence and those of its libraries, as lines in the current language.
[[nodiscard]] QString licenceNotice();

} // namespace tw
