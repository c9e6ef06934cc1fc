#include "model/stack_dump.h"

#include "base/literals.h"
#include "base/python_files.h"

#include <algorithm>

namespace tw {
namespace {

bool isOfInstalledPackage(const DumpedFrame& frame) {
    return frame.file.contains("/site-packages/"_L1) || frame.file.contains("/dist-packages/"_L1);
}

} // namespace

bool DumpedFrame::isUsersCode() const {
    // Other names are those of generated code, and of the stubs that start installed commands.
    return file.endsWith(".py"_L1) && isUsersOwnFile(file.toStdString());
}

QString DumpedFrame::place() const { return line > 0 ? QString(shortFile + u':' + QString::number(line)) : shortFile; }

QString collectiveIn(const Stack& stack) {
    static const QStringList files{u"/torch/distributed/distributed_c10d.py"_s,
                                   u"/torch/distributed/_functional_collectives.py"_s};
    // DistributedDataParallel calls these collectives from C++.
    static const QStringList broadcasts{u"_distributed_broadcast_coalesced"_s, u"_sync_params_and_buffers"_s,
                                        u"_verify_param_shape_across_processes"_s};
    // The outermost call is the one that the user's code made.
    for (auto frame = stack.rbegin(); frame != stack.rend(); ++frame) {
        QString name = frame->function.section(u'.', -1);
        const auto isItsFile = [&](const QString& file) { return frame->file.endsWith(file); };
        const bool isQuery = name.startsWith("get_"_L1) || name.startsWith("is_"_L1) || name.startsWith(u'<');
        if ((std::ranges::any_of(files, isItsFile) && !isQuery) || (frame->isOfTorch() && broadcasts.contains(name)))
            return name;
    }
    return {};
}

bool waitsForLoader(const Stack& stack) {
    return std::ranges::any_of(stack, [](const DumpedFrame& frame) {
        return frame.isOfTorch() && frame.function.endsWith("_try_get_data"_L1);
    });
}

std::optional<DumpedFrame> tellingFrameOf(const Stack& stack) {
    auto found = std::ranges::find_if(stack, &DumpedFrame::isUsersCode);
    if (found == stack.end())
        found = std::ranges::find_if(
            stack, [](const DumpedFrame& frame) { return isOfInstalledPackage(frame) && !frame.isOfTorch(); });
    if (found == stack.end())
        found = stack.begin();
    return found == stack.end() ? std::nullopt : std::optional(*found);
}

} // namespace tw
