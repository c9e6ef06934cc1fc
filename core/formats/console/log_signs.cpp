#include "formats/console/log_signs.h"

#include "base/literals.h"
#include "formats/console/signatures.h"

#include <re2/re2.h>

namespace tw {

LogSigns::LogSigns(QList<LogSign> signs) : m_signs(std::move(signs)) {
    std::ranges::stable_sort(m_signs, {}, [](const LogSign& sign) {
        return std::ranges::find(LogSign::kMeanings, sign.meaning.toStdString());
    });
    std::string pattern;
    const auto addText = [&](const std::string& text) {
        pattern += (pattern.empty() ? "" : "|") + RE2::QuoteMeta(text);
        m_texts += QByteArray::fromStdString(text);
    };
    std::ranges::for_each(signatureTexts(), addText);
    for (const LogSign& sign : std::as_const(m_signs)) {
        if (!sign.isBarName)
            addText(sign.text);
        else if (sign.meaning == "loading"_L1) // Such a bar shows that a launch has begun.
            m_texts += QByteArray::fromStdString(sign.text);
    }
    m_anyText = std::make_shared<const RE2>(pattern);
}

bool LogSigns::mayMatter(std::string_view line) const { return RE2::PartialMatch(line, *m_anyText); }

const LogSign* LogSigns::inLine(std::string_view line) const {
    const auto found = std::ranges::find_if(m_signs, [&](const LogSign& sign) {
        return !sign.isBarName && contains(line, sign.text) && contains(line, sign.marker);
    });
    return found == m_signs.end() ? nullptr : &*found;
}

std::optional<Phase::Kind> LogSigns::phaseOfBar(std::string_view name) const {
    const auto found = std::ranges::find_if(
        m_signs, [&](const LogSign& sign) { return sign.isBarName && name.starts_with(sign.text); });
    return found == m_signs.end() ? std::nullopt : std::optional(Phase::named(found->meaning));
}

} // namespace tw
