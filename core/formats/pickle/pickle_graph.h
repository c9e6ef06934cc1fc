#pragma once

#include <QVariant>

#include <optional>
#include <string_view>
#include <vector>

namespace tw {

struct PickleError {
    QString cause;
};

/// One value of a pickle. Values refer to each other by their index, since they may be shared and may form cycles.
struct PickleNode {
    enum Kind : quint8 { Scalar, Name, List, Dict, Call };

    Kind kind = Scalar;
    QVariant value = {};                 ///< Of a Scalar. For a Name or a Call: the class or function, with its module.
    std::vector<size_t> items = {};      ///< A List's items, a Dict's keys and values in turn, or a Call's arguments.
    std::optional<size_t> contents = {}; ///< What a Call's result was then filled with.
};

struct PickleGraph {
    std::vector<PickleNode> nodes;
    size_t root = 0;
};

/// Follows the pickle's instructions, but only notes what they would build. Throws PickleError.
[[nodiscard]] PickleGraph walkPickle(std::string_view bytes);

} // namespace tw
