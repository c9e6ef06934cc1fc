#pragma once

#include <QStringList>

namespace tw {

/// Why a formula cannot be read, or cannot be computed for a run.
struct FormulaError {
    enum Kind : quint8 {
        TooLong,
        Unexpected,
        OpenQuote,
        EndsEarly,
        OpenBracket,
        UnknownFunction,
        ArgumentCount,
        StrayComma,
        LatestNeedsName,
        NeedsQuotes,
        Ambiguous,
        NoSuchTag,
    };

    Kind kind = Unexpected;
    qsizetype position = 0;      ///< Of the part at fault in the formula, in UTF-16 units from 0.
    qsizetype length = 0;        ///< Of that part.
    QString text = {};           ///< That part, or the name that it spells.
    QStringList candidates = {}; ///< The tags that an ambiguous name fits.

    bool operator==(const FormulaError&) const = default;
};

/// A sentence in the current language, without the position.
[[nodiscard]] QString describe(const FormulaError& error);

} // namespace tw
