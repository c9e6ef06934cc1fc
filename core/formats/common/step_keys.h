#pragma once

#include <QtGlobal>

#include <optional>
#include <string>

namespace tw {

/// How well a key counts a training's steps. The best comes first.
enum class StepKey : quint8 { GlobalStep, Step, Weak, Epoch, None };

[[nodiscard]] StepKey stepKeyOf(std::string_view key);

/// In lower case, and with `_` for each blank and hyphen.
[[nodiscard]] std::string normalisedKey(std::string_view key);

/// Nothing unless the number is whole and not negative.
[[nodiscard]] inline std::optional<qint64> asStep(double number) {
    return number >= 0 && number < 1e18 && double(qint64(number)) == number ? std::optional(qint64(number))
                                                                            : std::nullopt;
}

} // namespace tw
