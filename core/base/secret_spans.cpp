#include "base/secret_spans.h"

#include "base/bytes.h"
#include "base/literals.h"
#include "base/named_secrets.h"
#include "base/word_finder.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

namespace tw {
namespace {

/// A way in which secrets are printed.
struct SecretForm {
    std::vector<std::string_view> signs; ///< Every match contains one. Lower case, at least three bytes.
    std::shared_ptr<const RE2> pattern;  ///< Captures the secret. Null for `name=value` forms.
    Secrecy secrecy = Secrecy::Always;
    bool spansLines = false; ///< A match may reach into the line before or after its sign.
};

std::vector<SecretForm> allSecretForms() {
    // In a pattern, ~ stands for the separator between two words of a command, in a shell or in a Python list.
    const auto regex = [](const QByteArray& pattern) {
        RE2::Options options;
        options.set_encoding(RE2::Options::EncodingLatin1); // A log need not be UTF-8.
        return std::make_shared<const RE2>(QByteArray(pattern).replace('~', R"([ \t"',\\]+)").toStdString(), options);
    };
    const QByteArray login =
        R"((?:wandb|swanlab|comet|neptune|clearml)~login~(?:(?:--host|-h)~[^\s"',]+~|-[^\s"',]+~)*)"
        R"((\w[\w.+/=-]*)(?:[^\w:.+/=-]|$))";
    const QByteArray word = R"(([^\s"'`\\,=-][^\s"'`\\]*))";
    const QByteArray echo = R"(\b(?:echo(?: -n)?|printf '?%s'?) ["']?([^\s"'|]+)["']?)";
    const QByteArray fromInput = R"(\blogin\b[^\n|]*--(?:password-stdin|with-token))";
    return {
        {{"token", "key", "secret", "pass", "pwd", "credential", "webhook", "auth", "sig", "cookie", "jwt", "_pat",
          "use_wandb", "use-wandb", "_ak", "_sk", "-ak", "-sk"},
         nullptr},
        {{"://"}, regex(R"(://[^/\s:@"']*:([^/\s"']+)@)")},
        {{"://"}, regex(R"(https?://([^/\s:@"']+)@)"), Secrecy::UnlessNumber},
        {{"hook", "telegram", "ftqq"},
         regex(R"((?:hooks\.slack(?:-gov)?\.com/\w+/|/bot/v2/hook/|/api/webhooks/|/webhook/send\?key=|/webhookb2/|)"
               R"(\.ftqq\.com/|api\.telegram\.org/bot)([\w/@:-]*\w))")},
        {{"hf_", "sk-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "wandb_v1_", "akia",
          "asia", "ltai", "aiza", "eyj"},
         regex(
             R"(\b((?:hf|gh[pousr])_[A-Za-z0-9]{20,}|(?:sk-|github_pat_|glpat-|xox[abprs]-|wandb_v1_|AIza)[\w-]{20,}|)"
             R"((?:AKIA|ASIA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{12,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*))")},
        {{"alias set "}, regex(R"(\bmc alias set +\S+ +https?://\S+ +\S+ +['"]?([^\s'"]+))")},
        {{"bearer "}, regex(R"((?i)\bbearer +([\w.+/=\x7E-]+))"), Secrecy::UnlessFieldName},
        {{"login"}, regex(login), Secrecy::UnlessFieldName}, // Advice says "run wandb login first".
        {{"login"}, regex(R"(\+ (?:\S*/|python\S* -m )?)" + login), Secrecy::UnlessNumber},
        {{"login"}, regex(R"(login\(["']([^"']+))"), Secrecy::IfRandom},
        {{"login"},
         regex(R"(\b(?:docker|podman|nerdctl|buildah|skopeo|oras|registry|az|oc)~login\b[^\n|;&]*?~-p(?:~|=)?)" +
               word)},
        {{"-stdin", "with-token"}, regex(echo + R"( *[|\n][^\n|]*)" + fromInput), Secrecy::UnlessFieldName, true},
        {{"-stdin", "with-token"}, regex(fromInput + R"([^\n]*\n\++ )" + echo), Secrecy::UnlessFieldName, true},
        {{"sshpass"}, regex(R"(\bsshpass~-p(?:~)?)" + word)},
        {{"mysql"}, regex(R"(\bmysql\w*(?:~[^\n|;&]*?)?~-p)" + word)},
        {{"redis-cli"}, regex(R"(\bredis-cli\b[^\n|;&]*?~-a~)" + word)},
        {{"ossutil"}, regex(R"(\bossutil[^\n|;&]*?~-k~)" + word)},
        {{"curl"}, regex(R"(\bcurl\b[^\n|;&]*?~(?:-u|--user)(?:~|=)?[^\s:"']*:)" + word)},
    };
}

/// A code of the latest three bytes. Five bits of each are enough, and make the case not matter.
constexpr unsigned kSignCodes = 1U << 15;
[[gnu::always_inline]] inline unsigned nextSignCode(unsigned code, char byte) {
    return ((code << 5) | (quint8(byte) & 31U)) % kSignCodes;
}

WordFinder finderOfSigns(const std::vector<SecretForm>& forms) {
    std::vector<std::string> signs;
    for (const SecretForm& form : forms)
        signs.insert(signs.end(), form.signs.begin(), form.signs.end());
    return WordFinder(signs);
}

struct SignTable {
    struct Sign {
        std::string_view text;
        size_t form = 0;
        unsigned code = 0; ///< Of its first three bytes.
    };

    SignTable() {
        for (size_t form = 0; form < forms.size(); ++form) {
            for (const std::string_view text : forms[form].signs)
                signs.push_back({text, form, std::accumulate(text.begin(), text.begin() + 3, 0U, nextSignCode)});
        }
        std::ranges::stable_sort(signs, {}, &Sign::code);
        for (size_t number = signs.size(); number > 0; --number)
            firstSign[signs[number - 1].code] = quint8(number);
    }

    const std::vector<SecretForm> forms = allSecretForms();
    const WordFinder anySign = finderOfSigns(forms);
    std::vector<Sign> signs;                    ///< Sorted by code.
    std::array<quint8, kSignCodes> firstSign{}; ///< An index into `signs` plus 1, or 0 if no sign has the code.
};

TextLine lineAround(std::string_view text, size_t at) {
    size_t start = at;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
        --start;
    return {start, at + findLineEnd(text.substr(at))};
}

/// Adds the form's matches in the line, and returns the end of that line.
size_t findSecretForm(std::string_view text, const TextLine& line, const SecretForm& form, SecretSpans& spans) {
    size_t from = form.spansLines && line.start > 0 ? lineAround(text, line.start - 1).start : line.start;
    const size_t end = form.spansLines && line.end < text.size() ? lineAround(text, line.end + 1).end : line.end;
    std::array<re2::StringPiece, 2> groups;
    while (form.pattern->Match(text.substr(0, end), from, end, RE2::UNANCHORED, groups.data(), int(groups.size()))) {
        const auto start = size_t(groups[1].data() - text.data());
        from = start + groups[1].size();
        if (isSecretValue(form.secrecy, text.substr(start, groups[1].size())))
            spans.push_back({start, from, form.secrecy});
    }
    return line.end;
}

} // namespace

SecretSpans findSecrets(std::string_view text) {
    static const SignTable& table = *new SignTable; // Never destroyed: an abandoned thread may read it during exit.
    SecretSpans spans;
    if (!table.anySign.isAnyIn(text))
        return spans;
    TextLine line;                 // The line of the latest sign.
    std::vector<size_t> doneUntil; // For each form, the offset before which its signs have been dealt with.
    const quint8* firstSign = table.firstSign.data();
    unsigned code = 0;
    for (size_t third = 0; third < text.size(); ++third) {
        code = nextSignCode(code, text[third]);
        if (firstSign[code] == 0 || third < 2) [[likely]]
            continue;
        const size_t at = third - 2;
        for (auto sign = table.signs.begin() + (firstSign[code] - 1); sign != table.signs.end() && sign->code == code;
             ++sign) {
            if (sign->text.size() > text.size() - at ||
                qstrnicmp(text.data() + at, sign->text.data(), sign->text.size()) != 0)
                continue;
            if (at >= line.end)
                line = lineAround(text, at);
            doneUntil.resize(table.forms.size());
            if (size_t& done = doneUntil[sign->form]; at >= done) {
                const SecretForm& form = table.forms[sign->form];
                done = form.pattern ? findSecretForm(text, line, form, spans) : findNamedSecrets(text, line, at, spans);
            }
        }
    }
    return spans;
}

} // namespace tw
