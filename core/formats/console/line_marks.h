#pragma once

#include <QtGlobal>

#include <optional>
#include <string_view>

namespace tw {

enum class Severity : quint8 { Plain, Warning, Error };

/// Judges by level markers and exception names. Setting names such as `ignore_args_error` are plain.
[[nodiscard]] Severity severityOf(std::string_view line);

/// True for the line that closes a Python traceback: `[rank1]: torch.OutOfMemoryError: ...`.
[[nodiscard]] bool isExceptionLine(std::string_view line);

/// True for a line that is labelled as a model's input or output. It must have no launcher's label.
[[nodiscard]] bool isPromptOrResponse(std::string_view line);

/// The rank that a line is marked with: PyTorch's and DeepSpeed's `[rank3]`, or else the label of the launcher.
[[nodiscard]] std::optional<int> rankOf(std::string_view line);

// Removes the label that srun, torchrun, DeepSpeed, mpirun or Ray puts before each line of a rank.

[[nodiscard]] std::string_view withoutLauncherLabel(std::string_view line);
/// The same for a bar's name, which may consist of only a label. It avoids a regular expression because it runs for
/// every drawing of a bar.
[[nodiscard]] std::string_view withoutLabelOfBar(std::string_view name);

} // namespace tw
