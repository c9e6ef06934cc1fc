#include "base/named_secrets.h"

#include "base/literals.h"

#include <algorithm>

namespace tw {
namespace {

constexpr size_t kLongestSecretName = 200;
/// How far to read after a name that may well be harmless. With no limit, a line full of them would take quadratic
/// time.
constexpr size_t kLookAhead = 128;
constexpr size_t kLongestSecretList = 4096;

bool isOneOf(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }
bool isNameCharacter(char c) { return isAsciiLetterOrDigit(c) || c == '_' || c == '-' || c == '.'; }

/// Reads one name, the separator after it, and the value.
class NamedValueReader {
public:
    NamedValueReader(std::string_view text, TextLine& line, SecretSpans& spans)
        : m_text(text), m_line(line), m_spans(spans) {}

    size_t read(size_t inName) {
        readName(inName);
        const size_t nameEnd = m_at;
        if (m_name.size() > kLongestSecretName || !readSeparator() || !judgeName())
            return nameEnd;
        const bool isDoubtful = m_secrecy < Secrecy::UnlessNumber;
        const bool isCollection = isOneOf(peek(), "[{");
        const size_t valueStart = m_at;
        const size_t known = m_spans.size();
        readValue(isDoubtful ? std::min(m_text.size(), m_at + kLookAhead) : m_text.size());
        if (isDoubtful && m_spans.size() > known && m_at >= valueStart + kLookAhead) { // A longer secret.
            m_at = valueStart;
            readValue(m_text.size());
        }
        // A value that is not masked whole can hold another name, as in `note_key: api_key=...`.
        const bool mayHoldName =
            (isDoubtful && isCollection) || (m_spans.size() == known && m_at - valueStart <= kLookAhead);
        return mayHoldName ? nameEnd : m_at;
    }

private:
    enum Separator : quint8 { Equals, Colon, Dots, Column, Comma, Space, NextLine };

    [[nodiscard]] char peek(size_t ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\n';
    }
    [[nodiscard]] std::string_view beforeName() const {
        return m_text.substr(m_line.start, m_nameStart - m_line.start);
    }
    bool take(std::string_view expected) {
        const bool isThere = m_text.substr(m_at).starts_with(expected);
        m_at += isThere ? expected.size() : 0;
        return isThere;
    }
    size_t skip(std::string_view characters) {
        const size_t from = std::exchange(m_at, std::min(m_text.find_first_not_of(characters, m_at), m_text.size()));
        return m_at - from;
    }
    /// The length of the quote that comes next, with its backslash where one string is printed inside another.
    [[nodiscard]] size_t quoteLength() const {
        const size_t escapes = peek() == '\\' ? 1 : 0;
        return isOneOf(peek(escapes), "\"'") ? escapes + 1 : 0;
    }

    void readName(size_t inName) {
        const auto continuesName = [this](size_t at) {
            return isNameCharacter(m_text[at]) && m_text.substr(at, 2) != "..";
        };
        for (m_nameStart = inName; m_nameStart > m_line.start && continuesName(m_nameStart - 1);)
            --m_nameStart;
        for (m_at = inName + 1; m_at < m_line.end && continuesName(m_at);)
            ++m_at;
        m_name = m_text.substr(m_nameStart, m_at - m_nameStart);
        const std::string_view before = beforeName();
        m_isFlag = m_name.starts_with("--") || (m_name.starts_with('-') && before.ends_with(' '));
        m_isInQuery = before.ends_with('?') || before.ends_with('&') || before.ends_with("&amp;") ||
                      (before.ends_with('%') && peek() == '%') || m_name.starts_with("u0026");
    }

    bool readSeparator() {
        m_isNameQuoted = quoteLength() > 0;
        m_at += quoteLength();
        if (m_isNameQuoted)
            take("]"); // os.environ['NAME'] = ...
        const size_t blanks = skip(" \t");
        if (take("::") || take("=="))
            return false;
        if (take("=>") || take("=") || (m_isInQuery && (take("%3D") || take("%3d"))))
            m_separator = Equals;
        else if (take(":") || take("："))
            m_separator = Colon;
        else if (const size_t dots = skip("."); dots > 0)
            return readDots(blanks, dots);
        else if (m_isNameQuoted && take(","))
            m_separator = Comma;
        else if (isInTable() && (take("|") || take("│")))
            m_separator = Column;
        else if (blanks == 0 && !(m_isFlag && isOneOf(peek(), "\r\n")))
            return false;
        if (m_separator == Comma) {
            skip(" \t\r\n");
            return quoteLength() > 0;
        }
        // After `NAME=` a blank means that the variable is empty. `name = value` has one on both sides.
        if (m_separator == Equals && blanks == 0 && peek() == ' ' && !m_isNameQuoted)
            m_isUnsure = true;
        skip(" \t");
        if (m_separator == Colon && (take("str = ") || take("Optional[str] = ") || take("str | None = ")))
            m_separator = Equals; // Python's annotated assignment.
        readLineBreak();
        return true;
    }

    bool readDots(size_t blanks, size_t dots) {
        m_separator = Dots;
        m_isUnsure = dots == 3 && !contains(m_name, "_"); // "Loading credentials ... done"
        const size_t blanksAfter = skip(" ");
        return (blanks > 0 && blanksAfter > 0) || dots > 3;
    }

    /// YAML and a shell can both put a value on the line after its name.
    void readLineBreak() {
        const size_t start = m_at;
        if (skip("\\>|-") > 2 || !isOneOf(peek(), "\r\n") || m_separator == Column) {
            m_at = start;
            return;
        }
        const bool isContinued = m_at > start;
        skip("\r\n");
        const bool isIndented = skip(" \t") > 0;
        if (take("- ") || take("value: ") || isContinued || isIndented)
            m_separator = NextLine;
        else
            m_at = start;
    }

    [[nodiscard]] bool isInTable() const {
        std::string_view before = beforeName();
        before = before.substr(0, before.find_last_not_of(' ') + 1);
        return before.ends_with('|') || before.ends_with("│");
    }

    /// Sets the secrecy from the name and its surroundings. False if no value can be a secret.
    bool judgeName() {
        m_secrecy = secrecyOf(m_name);
        if (m_secrecy == Secrecy::None)
            return false;
        const QByteArray lower = toBytes(m_name).toLower();
        if (m_isInQuery && (lower.endsWith("sig") || lower.endsWith("signature")))
            m_secrecy = Secrecy::Always;
        else if (lower == "--key")
            m_secrecy = Secrecy::UnlessFieldName;
        else if ((lower == "key" || lower == "token" || lower == "pass") && beforeName().ends_with(' '))
            judgeWithWordBefore();
        const bool isPair = beforeName().ends_with("[('") || beforeName().ends_with(" ('"); // From dict.items().
        const bool isLoose = m_separator == NextLine || m_isUnsure ||
                             (!m_isFlag && (m_separator == Space || (m_separator == Comma && !isPair)));
        if (isLoose)
            m_secrecy = std::min(m_secrecy, Secrecy::IfRandom);
        m_mayBeProse = !m_isFlag && !m_isInQuery && (lower == "token" || lower == "pass");
        return m_secrecy != Secrecy::None;
    }

    /// Messages spell a name in two words: "API key" is a secret, and "cache key" or "next token" is none.
    void judgeWithWordBefore() {
        size_t start = m_nameStart - 1;
        while (start > m_line.start && isAsciiLetter(m_text[start - 1]))
            --start;
        const Secrecy both = secrecyOf(m_text.substr(start, m_nameStart + m_name.size() - start));
        m_secrecy = both == Secrecy::Always ? both : std::min(m_secrecy, both);
    }

    void add(size_t start, size_t end, Secrecy secrecy) {
        if (isSecretValue(m_secrecy, m_text.substr(start, end - start)))
            m_spans.push_back({start, end, secrecy, m_isInQuery});
    }

    void readValue(size_t limit) {
        m_limit = limit;
        take("SecretStr(");
        if (peek() == 'b' && isOneOf(peek(1), "\"'")) // Python's bytes.
            ++m_at;
        if (m_text.substr(m_at + (m_isFlag ? quoteLength() : 0)).starts_with("--"))
            return;
        if (quoteLength() > 0) {
            const auto [start, end] = readQuoted();
            // With no closing quote, this one probably closes a message, as in print("password: ").
            if (m_at > end || (start < end && isAsciiLetterOrDigit(m_text[start])))
                add(start, end, m_secrecy);
        } else if (isOneOf(peek(), "[{") || (peek() == '(' && isOneOf(peek(1), "\"'"))) {
            readCollection();
        } else {
            readBare();
        }
    }

    /// Gives the bounds of what is inside the quotes.
    std::pair<size_t, size_t> readQuoted() {
        const std::string_view quote = m_text.substr(m_at, quoteLength());
        const size_t start = m_at += quote.size();
        while (m_at < m_limit && !isOneOf(peek(), "\r\n")) {
            if (const size_t end = m_at; take(quote) || (peek() == quote.back() && take(quote.substr(1))))
                return {start, end};
            const bool isInnerEscape = quote.size() == 2 && m_text.substr(m_at, 3) == R"(\\\)";
            m_at = std::min(m_limit, m_at + (isInnerEscape ? 4 : peek() == '\\' && peek(1) != '\n' ? 2 : 1));
        }
        return {start, m_at};
    }

    /// The items of a list or a tuple, or the values of a dictionary.
    void readCollection() {
        m_limit = std::min(m_limit, m_at + kLongestSecretList);
        const size_t opening = m_at;
        const size_t known = m_spans.size();
        int depth = 0;
        do {
            const bool isQuoted = quoteLength() > 0;
            if (!isQuoted && isOneOf(peek(), "[]{}(),:= \t\r\n")) {
                depth += isOneOf(peek(), "[{(") ? 1 : isOneOf(peek(), "]})") ? -1 : 0;
                ++m_at;
                continue;
            }
            const auto [start, end] = isQuoted ? readQuoted() : readItem();
            const bool isAlone = start == opening + 1 && isOneOf(peek(), "]}"); // A placeholder: [PAD] or {token}.
            const bool isWord = std::ranges::none_of(m_text.substr(start, end - start), isAsciiDigit);
            if (!isOneOf(peek(), ":=") && !(isAlone && isWord))
                add(start, end, m_secrecy);
        } while (depth > 0 && m_at < m_limit);
        if (depth > 0) { // The bracket is never closed, so later lines are not part of the value.
            const auto own = m_spans.begin() + qsizetype(known);
            m_spans.erase(
                std::find_if(own, m_spans.end(), [this](const SecretSpan& span) { return span.start > m_line.end; }),
                m_spans.end());
            m_at = std::min(m_at, m_line.end);
        }
    }

    std::pair<size_t, size_t> readItem() {
        const size_t start = m_at++;
        while (m_at < m_limit && !isOneOf(peek(), "[]{}(),:= \t\r\n") && quoteLength() == 0)
            ++m_at;
        return {start, m_at};
    }

    /// Punctuation is part of a password unless the value plainly ends there: before a blank, or before another name.
    [[nodiscard]] bool endsBareValue() const {
        const char c = peek();
        if (isAsciiLetterOrDigit(c))
            return false;
        if (isOneOf(c, " \t\r\n\"'`") || (c == '\\' && isOneOf(peek(1), "\"'nru")) || (c == '.' && peek(1) == '.'))
            return true;
        if ((c == '|' && m_separator == Column) ||
            (m_isInQuery && (isOneOf(c, "&#<>") || m_text.substr(m_at, 3) == "%26")))
            return true;
        if (!isOneOf(c, ",;&)}]"))
            return false;
        size_t ahead = 1;
        while (ahead < kLongestSecretName && isNameCharacter(peek(ahead)))
            ++ahead;
        return !isAsciiLetterOrDigit(peek(1)) || isOneOf(peek(ahead), "=:");
    }

    /// The end of an unquoted value that contains blanks. Nothing if values on this line end at a blank.
    [[nodiscard]] std::optional<size_t> endOfPhrase(size_t start) {
        const std::string_view rest = m_text.substr(start, std::max(start, std::min(m_line.end, m_limit)) - start);
        const auto endAtFlagOr = [&](char closing) {
            size_t length = 0;
            while (length < rest.size() && rest[length] != closing && rest.substr(length, 3) != " --")
                ++length;
            return start + length;
        };
        // A shell's trace quotes the name with the value: export 'NAME=two words'.
        const std::string_view before = beforeName();
        if (m_separator == Equals && !m_isNameQuoted && before.ends_with('\'') &&
            (m_isFlag || before.ends_with("export '")))
            return endAtFlagOr('\'');
        if (!m_isFlag)
            return std::nullopt;
        // A trainer echoes its command without quotes, so there a value runs up to the next flag.
        if (!m_line.isEchoedCommand.has_value())
            m_line.isEchoedCommand = contains(m_text.substr(m_line.start, m_line.end - m_line.start), "run sh: `");
        return m_line.isEchoedCommand.value_or(false) ? std::optional(endAtFlagOr('`')) : std::nullopt;
    }

    void readBare() {
        const size_t start = m_at;
        for (const std::string_view scheme : {"Bearer ", "bearer ", "Basic ", "basic ", "Token ", "token "})
            take(scheme);
        const size_t afterScheme = m_at;
        while (m_at < m_limit && !endsBareValue())
            ++m_at;
        const std::string_view value = m_text.substr(afterScheme, m_at - afterScheme);
        if (!isSecretValue(m_secrecy, value) || isProse(value) || isSourceCode(value) || isUsage(value))
            return;
        // In `login(token=my_hub_token)` the value is as likely a variable, whose name must stay readable elsewhere.
        const bool mayBeVariable = isOneOf(peek(), ",)") && secrecyOf(value) != Secrecy::None;
        m_spans.push_back({start, m_at, mayBeVariable ? Secrecy::IfRandom : m_secrecy, m_isInQuery});
        if (const std::optional<size_t> end = endOfPhrase(start); end && *end > m_at)
            m_spans.push_back({start, m_at = *end, m_secrecy});
    }

    /// As in "token: the", or "Cannot load credentials: file not found".
    [[nodiscard]] bool isProse(std::string_view value) const {
        constexpr size_t kShortestBareToken = 12;
        if (m_mayBeProse && value.size() < kShortestBareToken && !isDistinctive(m_secrecy, value))
            return true;
        const bool followsText = beforeName().find_last_not_of(" \t-") != std::string_view::npos;
        return m_separator == Colon && !m_isNameQuoted && followsText && !contains(m_name, "_") && peek() == ' ' &&
               isAsciiLetter(peek(1)) && std::ranges::all_of(value, isAsciiLetter) && !hasRandomWord(value);
    }

    /// A program's help says `--hub_token HUB_TOKEN`.
    [[nodiscard]] bool isUsage(std::string_view value) const {
        return m_isFlag && view(toBytes(m_name.substr(2)).toUpper().replace('-', '_')) == value;
    }

    /// A traceback shows lines such as `token=args.hub_token` and `api_key = os.getenv(...)`.
    [[nodiscard]] bool isSourceCode(std::string_view value) const {
        const std::string_view path = value.substr(0, value.find_first_of("(["));
        if (path.empty() || !std::ranges::all_of(path, [](char c) { return isAsciiLetter(c) || c == '_' || c == '.'; }))
            return false;
        if (path.size() < value.size())
            return !m_isFlag && m_separator != Dots && isOneOf(peek(), "\"')]");
        const size_t dot = path.rfind('.');
        return dot != std::string_view::npos && secrecyOf(path.substr(dot)) != Secrecy::None;
    }

    std::string_view m_text;
    TextLine& m_line;
    SecretSpans& m_spans;
    size_t m_at = 0;
    size_t m_limit = 0; ///< No value is read beyond it.
    size_t m_nameStart = 0;
    std::string_view m_name;
    Separator m_separator = Space;
    Secrecy m_secrecy = Secrecy::None;
    bool m_isFlag = false;
    bool m_isInQuery = false;
    bool m_isNameQuoted = false;
    bool m_isUnsure = false; ///< What follows may not be this name's value at all.
    bool m_mayBeProse = false;
};

} // namespace

size_t findNamedSecrets(std::string_view text, TextLine& line, size_t inName, SecretSpans& spans) {
    return NamedValueReader(text, line, spans).read(inName);
}

} // namespace tw
