#pragma once

#include <string_view>
#include <vector>

namespace tw {

/// Takes the leading records that are sound and about as long as a scalar's, and returns their total size. It may stop
/// anywhere, and takes none on a processor that lacks the instructions, so the caller must be able to go on without it.
size_t takeShortRecords(std::string_view bytes, std::vector<std::string_view>& payloads);

} // namespace tw
