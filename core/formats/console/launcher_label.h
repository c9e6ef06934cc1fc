#pragma once

#include <string_view>

// What srun, torchrun, DeepSpeed, mpirun and Ray put before each line of a rank.
namespace tw {

[[nodiscard]] std::string_view withoutLauncherLabel(std::string_view line);
/// The same for a bar's name, which may be only a label. It is written by hand, since every drawing comes here.
[[nodiscard]] std::string_view withoutLabelOfBar(std::string_view name);

} // namespace tw
