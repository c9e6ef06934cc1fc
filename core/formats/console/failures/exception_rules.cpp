#include "formats/console/failures/exception_rules.h"

#include "base/documents.h"
#include "base/embedded.h"
#include "base/literals.h"
#include "formats/console/failures/traceback_lines.h"
#include "formats/console/line_marks.h"

#include <memory>
#include <re2/re2.h>

namespace tw {
namespace {

/// One key of a rule. It holds for any text if the rule lacks that key.
class RuleCondition {
public:
    RuleCondition(const QVariant& patterns, const QString& form)
        : m_pattern(patterns.isNull()
                        ? nullptr
                        : std::make_unique<RE2>(form.arg(patterns.toStringList().join(u'|')).toStdString())) {}

    [[nodiscard]] bool holdsFor(std::string_view text) const {
        return !m_pattern || RE2::PartialMatch(text, *m_pattern);
    }

private:
    std::unique_ptr<const RE2> m_pattern;
};

struct ExceptionRule {
    Diagnosis diagnosis;
    RuleCondition type;
    RuleCondition message;
    RuleCondition source;
    RuleCondition raisedIn;
    RuleCondition via;
};

const std::vector<ExceptionRule>& exceptionRules() {
    static const std::vector<ExceptionRule> all = [] {
        const QVariantMap groups = parseYamlMap(view(embeddedFile(u":/exceptions.yaml"_s))).valueOr({});
        std::vector<ExceptionRule> loaded;
        for (const QString& group : {u"rules"_s, u"guesses"_s}) {
            for (const QVariant& value : groups[group].toList()) {
                const QVariantMap rule = value.toMap();
                loaded.push_back({{signatureNamed(rule[u"cause"_s].toString()), group == "guesses"_L1},
                                  {rule[u"type"_s], u"(?:%1)$"_s},
                                  {rule[u"message"_s], u"(?i)%1"_s},
                                  {rule[u"source"_s], u"(?i)%1"_s},
                                  {rule[u"raised_in"_s], u"(?i)%1"_s},
                                  {rule[u"via"_s], u"(?im)%1"_s}});
            }
        }
        return loaded;
    }();
    return all;
}

} // namespace

Diagnosis diagnose(const Traceback& traceback) {
    const auto found = std::ranges::find_if(exceptionRules(), [&](const ExceptionRule& rule) {
        return rule.type.holdsFor(traceback.type) && rule.message.holdsFor(traceback.message) &&
               rule.source.holdsFor(traceback.source) && rule.raisedIn.holdsFor(traceback.innermostCall()) &&
               rule.via.holdsFor(traceback.calls);
    });
    return found == exceptionRules().end() ? Diagnosis{&signatures().back(), true} : found->diagnosis;
}

Diagnosis diagnoseLine(std::string_view line) {
    const std::optional<ExceptionLine> exception = exceptionWithin(withoutLauncherLabel(line));
    return exception ? diagnose({std::string(exception->type), std::string(exception->message)}) : Diagnosis();
}

Diagnosis diagnoseQuotedMessage(std::string_view line) {
    static const RE2 quoted(R"((?:what\(\)|[Tt]raining failed[\w ]*|during training): +(.+))");
    Traceback traceback{.type = "RuntimeError"};
    const Diagnosis diagnosis =
        RE2::PartialMatch(line.substr(0, 2000), quoted, &traceback.message) ? diagnose(traceback) : Diagnosis();
    return diagnosis.isGuess ? Diagnosis() : diagnosis;
}

} // namespace tw
