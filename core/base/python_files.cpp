#include "base/python_files.h"

#include <re2/re2.h>

namespace tw {

bool isUsersOwnFile(std::string_view path) {
    // Container images keep their frameworks in /opt, but SageMaker puts the user's code in /opt/ml.
    static const RE2 installed(
        R"(-packages[/\\]|[/\\](?i:lib)(?:64)?[/\\]python\d|\\[Ll]ib\\|^<[^i]|\.(?:pyx|pxi)$|/bin/[^/.]+$|)"
        R"(/torchinductor_|/transformers_modules/|_compiled_cache/|^/opt/(?:[^m]|m[^l])|)"
        R"(/torch/(?:nn|distributed|autograd|utils|cuda|optim|_\w+)/|/src/transformers/)");
    return !RE2::PartialMatch(path, installed);
}

} // namespace tw
