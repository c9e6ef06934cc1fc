#pragma once

#include "base/problem.h"
#include "platform/windows/handle.h"

#include <optional>

namespace tw::platform {

/// The text as Windows takes it, valid for as long as `text` is unchanged.
[[nodiscard]] inline const wchar_t* wideTextOf(const QString& text) {
    return reinterpret_cast<const wchar_t*>(text.utf16());
}

/// The name for ntdll, to which no limit of 260 characters applies. Refuses whatever is not a file on a disk or share.
Result<QString> ntPathOf(const QString& path);
/// The real path of an open file or folder, in the program's form.
[[nodiscard]] std::optional<QString> realPathOf(HANDLE file);
[[nodiscard]] Problem problemFromError(const QString& path, DWORD error);

} // namespace tw::platform
