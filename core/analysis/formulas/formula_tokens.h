#pragma once

#include <QList>
#include <QString>

// How names are written in a formula. docs/reference/own-charts.md states the rules for users.
namespace tw {

struct FormulaToken {
    enum Kind : quint8 { Number, Word, Quoted, OpenQuote, Sign, Other };

    Kind kind = Other;
    qsizetype position = 0;
    qsizetype length = 0;
    QString text; ///< A name without its quotes, or a sign in ASCII.

    [[nodiscard]] qsizetype end() const { return position + length; }
    [[nodiscard]] bool isSign(char16_t sign) const { return kind == Sign && text.front() == sign; }
};

/// Every character but spaces ends up in a token.
[[nodiscard]] QList<FormulaToken> tokensOfFormula(const QString& formula);
/// A tag or a role as a formula must spell it: as it is if it is one word, and otherwise in quotes.
[[nodiscard]] QString writtenName(const QString& name);

} // namespace tw
