#include "base/secret_names.h"

#include "base/literals.h"

#include <QList>

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <vector>

namespace tw {
namespace {

using WordSet = std::unordered_set<std::string>;

WordSet wordSet(const QByteArray& words) {
    WordSet set;
    for (const QByteArray& word : words.split(' '))
        set.insert(word.toStdString());
    return set;
}

/// Splits a name into lower-case words without digits: `OSSAccessKey2` has `oss`, `access` and `key`.
std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words;
    for (size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        if (!isAsciiLetter(c))
            continue;
        const bool beginsWord =
            at == 0 || !isAsciiLetter(name[at - 1]) ||
            (isAsciiUpper(c) && (isAsciiLower(name[at - 1]) || (at + 1 < name.size() && isAsciiLower(name[at + 1]))));
        if (beginsWord)
            words.emplace_back();
        words.back() += char(c | 0x20);
    }
    return words;
}

bool isAlwaysSecretWord(const std::string& word) {
    static const WordSet always = wordSet("passwords passphrase pwd secrets credential credentials webhook webhooks "
                                          "authorization authtoken accesstoken apitoken hftoken accesskey secretkey");
    return always.contains(word) || word.ends_with("password") || word.ends_with("passwd") ||
           word.ends_with("secret") || word.ends_with("apikey");
}

/// True for a word that makes a following `key` a credential, as in `api_key`.
bool isKeyIssuer(const std::string& word) {
    static const WordSet issuers =
        wordSet("api access private license auth account app client master admin encryption signing subscription hf "
                "hub ms modelscope wandb swanlab comet neptune openai anthropic deepseek dashscope gemini azure aws");
    return issuers.contains(word);
}

Secrecy secrecyByLastWords(const std::string& before, const std::string& last) {
    static const WordSet identifiers = wordSet("cache hash object run experiment idempotency public pub primary "
                                               "foreign partition sort prng rng barrier sample");
    static const WordSet fields =
        wordSet("input output label labels prompt response chosen rejected text image images video audio question "
                "answer message messages content metric reward score target source layer tag index column field json");
    static const WordSet vocabulary =
        wordSet("eos bos pad unk sep cls mask eod eot eoi boi eoa boa sos blank image img video audio vision start end "
                "stop special first last next new per max min num extra think prefix middle suffix placeholder "
                "response instruction padding positive negative generated predicted trigger");
    static const WordSet passes = wordSet("forward backward first second single multi one two per");
    static const WordSet doubtful = wordSet("sig signature pat jwt ak sk");
    if (last == "key" || last == "keys") {
        if (identifiers.contains(before) || (before.empty() && last == "keys"))
            return Secrecy::None;
        return before.empty() || fields.contains(before) ? Secrecy::IfRandom : Secrecy::UnlessFieldName;
    }
    if (last == "token")
        return vocabulary.contains(before) ? Secrecy::IfRandom : Secrecy::UnlessNumber;
    if (last == "tokens")
        return isKeyIssuer(before) ? Secrecy::UnlessNumber : Secrecy::None;
    if (last == "pass")
        return passes.contains(before) ? Secrecy::None : Secrecy::UnlessNumber;
    if (last == "signature" && (before == "amz" || before == "goog" || before == "oss" || before == "access"))
        return Secrecy::Always;
    // OpenRLHF takes the API key as the value of --use_wandb.
    if (before == "use" && last == "wandb")
        return Secrecy::UnlessNumber;
    if (last == "auth" || last == "cookie")
        return Secrecy::UnlessFieldName;
    return doubtful.contains(last) || last.ends_with("token") || last.ends_with("key") ? Secrecy::IfRandom
                                                                                       : Secrecy::None;
}

bool hasAnyOf(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

bool hasOnly(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

bool isRandomValue(std::string_view value) { return !hasAnyOf(value, " \t\n") && hasRandomWord(value); }

bool isPlaceholder(std::string_view value) {
    static const WordSet switches =
        wordSet("none null nil true false yes no on off online offline disabled empty unset n/a ~ [] {}");
    if (hasOnly(value, "*") || (value.size() <= 8 && switches.contains(toBytes(value).toLower().toStdString())))
        return true;
    if (hasRandomWord(value))
        return false;
    const auto isInCapitals = [](std::string_view name) {
        return !name.empty() && std::ranges::all_of(name, [](char c) { return isAsciiUpper(c) || c == '_'; });
    };
    return (value.starts_with('<') && value.ends_with('>') && !hasAnyOf(value, " \t=:")) ||
           (value.starts_with('[') && value.ends_with(']') && isInCapitals(value.substr(1, value.size() - 2))) ||
           (value.starts_with('$') && isInCapitals(value.substr(1))) || value.starts_with("${") ||
           value.starts_with("$(");
}

/// A key in Base64 can begin with a slash too.
bool isPathValue(std::string_view value) {
    if (isScriptOrSettingsFile(value))
        return true;
    const auto isDigitOf64 = [](char c) { return isAsciiLetterOrDigit(c) || c == '+' || c == '/' || c == '='; };
    const bool isBase64 =
        std::ranges::all_of(value, isDigitOf64) && std::ranges::any_of(value, isAsciiUpper) && hasRandomWord(value);
    return !isBase64 &&
           (value.starts_with('/') || value.starts_with("~/") || value.starts_with("./") || value.starts_with("../"));
}

bool isNumberValue(std::string_view value) {
    return hasOnly(value, "0123456789.-+e%") && (value.size() < 8 || std::ranges::count(value, '.') == 1);
}

/// Words or abbreviations with at most one small number each, as in `data_source`, `gsm8k` or `eval/pass@16`.
bool isFieldName(std::string_view value) {
    static const std::string letters = R"([A-Z]{1,5}|[A-Z]?[a-z]{1,14}(?:[A-Z][a-z]{1,14})*|[^[:ascii:]]+)";
    static const std::string word = R"((?:\d{1,4}|(?:)" + letters + R"()?(?:\d{1,2}(?:[a-z]{1,8}|[A-Z])?)?))";
    static const RE2 words(word + R"((?:[-_./@\[\], ])" + word + ")*");
    return RE2::FullMatch(value, words) && !hasOnly(value, "0123456789- ") && !hasRandomWord(value);
}

} // namespace

Secrecy secrecyOf(std::string_view name) {
    static const WordSet descriptions = wordSet("file path dir name names type env var mode length len helper provider "
                                                "manager source prefix header timeout required enabled py");
    std::vector<std::string> words = wordsOfName(name);
    if (words.size() > 1 && words.back() == "value")
        words.pop_back();
    if (words.empty())
        return Secrecy::None;
    const std::string none;
    Secrecy secrecy = secrecyByLastWords(words.size() > 1 ? words[words.size() - 2] : none, words.back());
    for (size_t index = 0; index < words.size(); ++index) {
        const std::string& word = words[index];
        const bool isIssued = index > 0 && isKeyIssuer(words[index - 1]);
        if (isAlwaysSecretWord(word) || (isIssued && (word == "key" || word == "keys")))
            return descriptions.contains(words.back()) ? Secrecy::IfRandom : Secrecy::Always;
        if (word == "token" && isIssued)
            secrecy = std::max(secrecy, Secrecy::IfRandom);
    }
    return secrecy;
}

bool isScriptOrSettingsFile(std::string_view value) {
    constexpr std::array kSuffixes{".py", ".sh", ".yaml", ".yml", ".json"};
    return std::ranges::any_of(kSuffixes, [value](const char* suffix) { return value.ends_with(suffix); }) &&
           !hasAnyOf(value, " :=");
}

bool namesPath(std::string_view name) {
    static const WordSet paths = wordSet("dir dirs directory folder path file root save load output checkpoint");
    const std::vector<std::string> words = wordsOfName(name);
    return !words.empty() && paths.contains(words.back());
}

bool isSecretValue(Secrecy secrecy, std::string_view value) {
    if (secrecy == Secrecy::None || (secrecy == Secrecy::IfRandom && !isRandomValue(value)))
        return false;
    if (isPlaceholder(value) || isPathValue(value) || (secrecy != Secrecy::Always && isNumberValue(value)))
        return false;
    return secrecy != Secrecy::UnlessFieldName || !isFieldName(value);
}

bool isDistinctive(Secrecy secrecy, std::string_view value) {
    constexpr size_t kShortest = 8;
    constexpr size_t kShortestPhrase = 16;
    if (value.size() < kShortest || contains(value, "***"))
        return false;
    if (hasRandomWord(value))
        return true;
    const bool hasParts = hasAnyOf(value, "_-./: ");
    if (secrecy == Secrecy::IfRandom || (secrecy == Secrecy::UnlessFieldName && hasParts))
        return false;
    if (value.size() >= kShortestPhrase)
        return true;
    return std::ranges::any_of(value, isAsciiLetter) && !std::ranges::all_of(value, isAsciiLetter) &&
           !(hasParts && isFieldName(value));
}

bool hasRandomWord(std::string_view text) {
    constexpr size_t kShortest = 12;
    constexpr size_t kLongestPlainWord = 27;
    for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
        size_t digits = 0;
        size_t innerCapitals = 0;
        for (; end < text.size() && isAsciiLetterOrDigit(text[end]); ++end) {
            digits += isAsciiDigit(text[end]) ? 1 : 0;
            innerCapitals += end > start && isAsciiUpper(text[end]) && isAsciiLower(text[end - 1]) ? 1 : 0;
        }
        const size_t length = end - start;
        if (length < kShortest)
            continue;
        const bool endsUuid = length == 12 && start >= 24 && text[start - 1] == '-' && text[start - 6] == '-' &&
                              text[start - 11] == '-' && text[start - 16] == '-';
        const bool isMixed = digits < length && (digits >= 3 || 5 * (digits + innerCapitals) > length);
        if (endsUuid || isMixed || (length > kLongestPlainWord && innerCapitals == 0))
            return true;
    }
    return false;
}

} // namespace tw
