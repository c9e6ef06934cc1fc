#pragma once

#include <QtGlobal>

#include <string_view>

// Which names and values are secret. docs/reference/secrets.md has the rules in words.
namespace tw {

/// Which values of a name are secrets. Each level includes the values of the levels listed before it.
enum class Secrecy : quint8 {
    None,            ///< `learning_rate`, `cache_key`
    IfRandom,        ///< `eos_token`, `input_key`: only a value that looks generated.
    UnlessFieldName, ///< `judge_key`, which could also name a column of a data set.
    UnlessNumber,    ///< `hub_token`, which could also be a count or an index.
    Always,          ///< `password`, `api_key`
};

[[nodiscard]] Secrecy secrecyOf(std::string_view name);
/// True for names like `output_dir`, whose values the program needs in order to find a run's files.
[[nodiscard]] bool namesPath(std::string_view name);

[[nodiscard]] bool isScriptOrSettingsFile(std::string_view value);
/// Switches, placeholders, paths and vocabulary entries such as `<|im_end|>` are no secrets, whatever they are called.
[[nodiscard]] bool isSecretValue(Secrecy secrecy, std::string_view value);
/// True if a secret is too unusual to turn up by chance, so that it can be masked anywhere.
[[nodiscard]] bool isDistinctive(Secrecy secrecy, std::string_view value);
/// True if the text holds a UUID, or a long run of letters and digits that reads as no word.
[[nodiscard]] bool hasRandomWord(std::string_view text);

[[nodiscard]] constexpr bool isAsciiDigit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool isAsciiLower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr bool isAsciiUpper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool isAsciiLetter(char c) { return isAsciiLower(c) || isAsciiUpper(c); }
[[nodiscard]] constexpr bool isAsciiLetterOrDigit(char c) { return isAsciiLetter(c) || isAsciiDigit(c); }

} // namespace tw
