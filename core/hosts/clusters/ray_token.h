#pragma once

#include <QString>

// Where Ray's own client looks for its token: first the variable, then the file.
namespace tw::ray {

/// RAY_AUTH_TOKEN, or empty.
[[nodiscard]] QString tokenInVariable();
/// The file that RAY_AUTH_TOKEN_PATH names, else ~/.ray/auth_token.
[[nodiscard]] QString tokenFile();
/// The first line of that file, read afresh. Empty if it cannot be read.
[[nodiscard]] QString tokenInFile();

} // namespace tw::ray
