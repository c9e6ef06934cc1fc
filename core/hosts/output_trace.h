#pragma once

#include "hosts/host.h"

namespace tw {

/// What a Unix system shows of its processes' descriptors, without their being opened. A target is a path as the
/// process knows it, or starts with `pipe:` or `socket:`. Both ends of a pipe have the same target.
struct DescriptorView {
    const Host& host;
    const ProcessTable& table;
    std::function<QString(const Process&, int descriptor)> targetOf;
    std::function<QStringList(const QList<Process>&)> inputsOf; ///< The target of each one's standard input.
    std::function<QString(const Process&)> workingFolderOf;
};

/// Follows the process's output through pipes and `tee`, for ProcessTable::outputOf().
[[nodiscard]] Output traceOutput(const Process& process, const QList<Process>& everyone, const DescriptorView& system);

} // namespace tw
