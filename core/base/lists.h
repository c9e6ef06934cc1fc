#pragma once

#include <QList>

#include <functional>

namespace tw {

/// The result of `function` for each of the items, in their order.
template <typename Items, typename Function>
[[nodiscard]] auto mapped(const Items& items, Function function) {
    QList<std::decay_t<decltype(std::invoke(function, *items.begin()))>> results;
    results.reserve(std::ssize(items));
    for (const auto& item : items)
        results.append(std::invoke(function, item));
    return results;
}

} // namespace tw
