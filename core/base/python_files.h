#pragma once

#include <string_view>

namespace tw {

/// For the file of a frame in a Python stack. False for installed packages, Python itself and generated code.
[[nodiscard]] bool isUsersOwnFile(std::string_view path);

} // namespace tw
