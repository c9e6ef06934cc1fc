#include "formats/console/log_query.h"

#include "base/literals.h"
#include "base/secrets.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>

namespace tw {

LogPattern::LogPattern(const QString& text, Options options)
    : m_text(text.toStdString()), m_matchesCase(options.matchesCase),
      m_isLiteral(!options.isRegex || m_text.find_first_of(R"(\.+*?()|[]{}^$)") == std::string::npos),
      m_prefilter(m_isLiteral ? LiteralPrefilter::ofText(m_text) : LiteralPrefilter::ofRegex(m_text)) {
    RE2::Options settings(RE2::Quiet);
    settings.set_literal(m_isLiteral);
    settings.set_case_sensitive(m_matchesCase);
    m_regex = std::make_shared<const RE2>(m_text, settings);
    m_isLiteral = m_isLiteral && m_prefilter && !contains(m_text, "*");
}

LogPattern::~LogPattern() = default;

QString LogPattern::error() const { return QString::fromStdString(m_regex->error()); }

const RE2& LogPattern::regexOfThisThread() const {
    thread_local std::shared_ptr<const RE2> original;
    thread_local std::unique_ptr<const RE2> copy;
    if (original != m_regex) {
        original = m_regex;
        copy = std::make_unique<const RE2>(m_text, m_regex->options());
    }
    return *copy;
}

bool LogPattern::matches(std::string_view text) const {
    const auto mayMatch = [this](std::string_view row) {
        return m_isLiteral && m_matchesCase ? contains(row, m_text) : !m_prefilter || m_prefilter->isAnyIn(row);
    };
    if (!mayMatch(text))
        return false;
    const std::optional<std::string> masked = maskedIfSecret(text);
    if (m_isLiteral)
        return !masked || mayMatch(*masked);
    return RE2::PartialMatch(masked ? std::string_view(*masked) : text, regexOfThisThread());
}

QList<std::pair<int, int>> LogPattern::spansIn(const QString& text, qsizetype most) const {
    const std::string bytes = text.toStdString();
    const auto lengthOf = [&](size_t from, size_t to) {
        return int(fromUtf8({bytes.data() + from, to - from}).size());
    };
    QList<std::pair<int, int>> spans;
    re2::StringPiece match;
    size_t counted = 0;
    int column = 0;
    for (size_t at = 0; spans.size() < most && at < bytes.size() &&
                        m_regex->Match(bytes, at, bytes.size(), RE2::UNANCHORED, &match, 1);) {
        const auto start = size_t(match.data() - bytes.data());
        at = start + qMax<size_t>(1, match.size());
        if (!match.empty()) {
            column += lengthOf(std::exchange(counted, start), start);
            spans.append({column, lengthOf(start, at)});
        }
    }
    return spans;
}

bool LogQuery::takes(std::string_view text, LogRow::Kind kind) const {
    return (!pattern || pattern->matches(text)) && (!rank || rankOf(text) == rank) &&
           (!onlyProblems || (kind != LogRow::Progress && severityOf(text) != Severity::Plain));
}

} // namespace tw
