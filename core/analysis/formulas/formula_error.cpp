#include "analysis/formulas/formula_error.h"

#include "analysis/formulas/formula.h"
#include "analysis/formulas/formula_tokens.h"
#include "base/encoding.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/literals.h"

namespace tw {

QString describe(const FormulaError& error) {
    constexpr qsizetype kMostCandidates = 4;
    const QString text = withoutControls(error.text);
    switch (error.kind) {
    case FormulaError::TooLong:
        return Tr::tr("A formula has at most %1 characters.").arg(Formula::kLongest);
    case FormulaError::Unexpected:
        return Tr::tr("“%1” cannot stand here.").arg(text);
    case FormulaError::OpenQuote:
        return Tr::tr("This quotation mark is never closed.");
    case FormulaError::EndsEarly:
        return Tr::tr("A tag or a number must follow.");
    case FormulaError::OpenBracket:
        return Tr::tr("This bracket is never closed.");
    case FormulaError::UnknownFunction:
        return Tr::tr("There is no function “%1”. There are %2.").arg(text, Formula::functions().join(", "_L1));
    case FormulaError::ArgumentCount:
        return Tr::tr("“%1” has the wrong number of arguments.").arg(text);
    case FormulaError::StrayComma:
        return Tr::tr("A comma only separates a function's arguments. Write decimals with a point.");
    case FormulaError::LatestNeedsName:
        return Tr::tr("“latest” takes one tag, as in latest(eval_loss).");
    case FormulaError::NeedsQuotes:
        return Tr::tr("Write %1 for the tag, or put spaces around the sign to calculate.").arg(writtenName(text));
    case FormulaError::Ambiguous: {
        const QStringList some = error.candidates.first(qMin(error.candidates.size(), kMostCandidates));
        return Tr::tr("“%1” fits several tags. Write one of them: %2")
            .arg(text, withoutControls(mapped(some, writtenName).join(", "_L1)) +
                           (some.size() < error.candidates.size() ? u", …"_s : QString()));
    }
    case FormulaError::NoSuchTag:
        return Tr::tr("No tag or role “%1” has been logged.").arg(text);
    }
    return {};
}

} // namespace tw
