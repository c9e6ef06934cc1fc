#include "formats/console/failures/traceback.h"

#include "base/literals.h"
#include "base/python_files.h"

#include <algorithm>
#include <re2/re2.h>

namespace tw {
namespace {

constexpr size_t kLongestCalls = 16 * kKiB;

/// The part of a path that says what the code is for. The folders above it are named by the user, after anything.
std::string_view tellingPartOf(std::string_view path, bool isUsersOwn) {
    constexpr std::string_view kPackages = "-packages/";
    if (const size_t packages = path.rfind(kPackages); packages != std::string_view::npos)
        return path.substr(packages + kPackages.size());
    size_t start = path.size();
    for (int parts = isUsersOwn ? 2 : 4; parts > 0 && start > 0 && start != std::string_view::npos; --parts)
        start = path.rfind('/', start - 1);
    return path.empty() ? path : path.substr(start + 1);
}

} // namespace

void Traceback::addFrame(const StackFrame& frame) {
    const bool isOwn = frame.line > 0 && isUsersOwnFile(frame.file);
    if (isOwn)
        ownFrame = frame;
    if (calls.empty())
        script = frame.file;
    if (calls.size() > kLongestCalls)
        calls.erase(0, calls.find('\n', kLongestCalls / 2));
    std::string path = frame.file;
    std::ranges::replace(path, '\\', '/');
    calls.append(isOwn ? "\nown/" : "\nlib/").append(tellingPartOf(path, isOwn)).append(":").append(frame.function);
    source.clear();
}

bool Traceback::isUploading() const {
    static const RE2 uploading(R"((?m):\w*(?:push_to_hub|upload_f|create_commit|log_artifact)\w*$)");
    return RE2::PartialMatch(calls, uploading);
}

std::string_view Traceback::innermostCall() const { return std::string_view(calls).substr(calls.rfind('\n') + 1); }

} // namespace tw
