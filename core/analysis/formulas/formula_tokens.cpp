#include "analysis/formulas/formula_tokens.h"

#include "base/literals.h"

#include <QRegularExpression>

#include <algorithm>

namespace tw {
namespace {

bool startsFormulaWord(QChar letter) { return letter.isLetter() || letter == u'_'; }

bool continuesFormulaWord(QChar letter) {
    return letter.isLetterOrNumber() || letter.isMark() || QStringView(u"_.@").contains(letter);
}

FormulaToken quotedTokenAt(const QString& formula, qsizetype start) {
    const QChar closing = formula[start] == u'“' ? u'”' : u'"';
    QString name;
    for (qsizetype index = start + 1; index < formula.size(); ++index) {
        if (formula[index] == closing) {
            if (index + 1 == formula.size() || formula[index + 1] != closing)
                return {FormulaToken::Quoted, start, index + 1 - start, name};
            ++index;
        }
        name += formula[index];
    }
    return {FormulaToken::OpenQuote, start, formula.size() - start, name};
}

FormulaToken formulaTokenAt(const QString& formula, qsizetype start) {
    // A Chinese keyboard types the wide signs.
    constexpr QStringView kTypedSigns = u"+-*/^(),−×÷（），";
    constexpr QStringView kPlainSigns = u"+-*/^(),-*/(),";
    const QChar first = formula[start];
    if (first == u'"' || first == u'“')
        return quotedTokenAt(formula, start);
    if (QStringView(formula).sliced(start).startsWith(u"**"))
        return {FormulaToken::Sign, start, 2, u"^"_s};
    if (const qsizetype sign = kTypedSigns.indexOf(first); sign >= 0)
        return {FormulaToken::Sign, start, 1, kPlainSigns[sign]};
    if (startsFormulaWord(first)) {
        const auto length =
            std::find_if_not(formula.begin() + start, formula.end(), continuesFormulaWord) - (formula.begin() + start);
        return {FormulaToken::Word, start, length, formula.sliced(start, length)};
    }
    static const QRegularExpression number(uR"(\A(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"_s);
    if (const auto match = number.match(formula.sliced(start)); match.hasMatch())
        return {FormulaToken::Number, start, match.capturedLength(), match.captured()};
    const QString other = formula.mid(start, first.isHighSurrogate() ? 2 : 1);
    return {FormulaToken::Other, start, other.size(), other};
}

} // namespace

QList<FormulaToken> tokensOfFormula(const QString& formula) {
    QList<FormulaToken> tokens;
    for (qsizetype index = 0; index < formula.size();)
        index = formula[index].isSpace() ? index + 1 : tokens.emplaceBack(formulaTokenAt(formula, index)).end();
    return tokens;
}

QString writtenName(const QString& name) {
    const bool isWord = !name.isEmpty() && startsFormulaWord(name.front()) &&
                        std::ranges::all_of(name, continuesFormulaWord) && name != "step"_L1;
    return isWord ? name : QString(u'"' + QString(name).replace(u'"', u"\"\""_s) + u'"');
}

} // namespace tw
