#pragma once

#include <string_view>

namespace tw {

/// The Unix time of a text such as `2026-01-02T03:04:05.678+00:00`, or 0. A time with no zone is this machine's.
[[nodiscard]] double secondsOfIsoTime(std::string_view text);

} // namespace tw
