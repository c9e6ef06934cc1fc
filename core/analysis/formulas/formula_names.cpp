#include "analysis/formulas/formula_names.h"

#include "analysis/formulas/formula_tokens.h"
#include "base/literals.h"

#include <algorithm>

namespace tw {
namespace {

/// A preference run logs several tags that end in `chosen`, and people mean the reward.
QString roleOfShortName(const QString& name) {
    if (name == "chosen"_L1 || name == "rejected"_L1)
        return "reward_"_L1 + name;
    return name == "lr"_L1 ? u"learning_rate"_s : name;
}

QStringList tagsThatFitName(const QString& name, const RunDetail& run) {
    if (run.curves.contains(name))
        return {name};
    if (const QString tag = run.roles.value(roleOfShortName(name)); !tag.isEmpty())
        return {tag};
    QStringList tags;
    std::copy_if(run.curves.keyBegin(), run.curves.keyEnd(), std::back_inserter(tags),
                 [end = QString(u'/' + name)](const QString& tag) { return tag.endsWith(end); });
    return tags;
}

/// Whether the token could be part of a tag that was typed without its quotes, such as `train/loss`.
bool fitsUnquotedTag(const FormulaToken& token) {
    return token.kind == FormulaToken::Word || token.kind == FormulaToken::Number || token.isSign(u'/') ||
           token.isSign(u'-');
}

/// The first token of the unbroken stretch of such tokens that ends at `last`.
qsizetype startOfUnquotedTag(const QList<FormulaToken>& tokens, qsizetype last) {
    while (last > 0 && fitsUnquotedTag(tokens[last - 1]) && tokens[last - 1].end() == tokens[last].position)
        --last;
    return last;
}

/// `reward/kl` must not be taken for a division in a run that has a tag of that name.
std::optional<FormulaError> unquotedTagIn(const QString& formula, const RunDetail& run) {
    const QList<FormulaToken> tokens = tokensOfFormula(formula);
    for (qsizetype last = tokens.size() - 1; last > 0; --last) {
        for (qsizetype first = fitsUnquotedTag(tokens[last]) ? startOfUnquotedTag(tokens, last) : last; first < last;
             ++first) {
            const QString text = formula.sliced(tokens[first].position, tokens[last].end() - tokens[first].position);
            if (run.curves.contains(text) || run.roles.contains(text))
                return FormulaError{FormulaError::NeedsQuotes, tokens[first].position, text.size(), text};
        }
    }
    return std::nullopt;
}

QStringList namesThatContain(const QString& typed, const QStringList& names) {
    QStringList fitting = names.filter(typed, Qt::CaseInsensitive);
    std::stable_partition(fitting.begin(), fitting.end(),
                          [&](const QString& name) { return name.startsWith(typed, Qt::CaseInsensitive); });
    return fitting;
}

} // namespace

FormulaTags tagsOfFormula(const Formula& formula, const RunDetail& run) {
    if (formula.error())
        return {{}, formula.error()};
    if (std::optional<FormulaError> unquoted = unquotedTagIn(formula.text(), run))
        return {{}, std::move(unquoted)};
    QStringList tags;
    for (const Formula::Name& name : formula.names()) {
        const QStringList fitting = tagsThatFitName(name.text, run);
        if (fitting.size() != 1)
            return {{},
                    FormulaError{fitting.isEmpty() ? FormulaError::NoSuchTag : FormulaError::Ambiguous, name.position,
                                 name.length, name.text, fitting}};
        tags += fitting.first();
    }
    return {tags};
}

NameCompletion completeName(const QString& formula, qsizetype cursor, const QStringList& names) {
    const QList<FormulaToken> tokens = tokensOfFormula(formula);
    const auto typed = std::ranges::find_if(
        tokens, [cursor](const FormulaToken& token) { return token.position < cursor && cursor <= token.end(); });
    if (typed == tokens.end())
        return {cursor, 0, names};
    if (typed->kind == FormulaToken::Quoted)
        return {typed->position, typed->length, namesThatContain(typed->text, names)};
    if (typed->kind == FormulaToken::OpenQuote) // The rest of the formula is not part of the name.
        return {typed->position, cursor - typed->position,
                namesThatContain(tokensOfFormula(formula.first(cursor)).constLast().text, names)};
    const qsizetype last = typed - tokens.begin();
    for (qsizetype first = startOfUnquotedTag(tokens, last); fitsUnquotedTag(*typed) && first <= last; ++first) {
        const qsizetype start = tokens[first].position;
        const QStringList fitting = namesThatContain(formula.sliced(start, cursor - start), names);
        if (tokens[first].kind == FormulaToken::Word && !fitting.isEmpty())
            return {start, typed->end() - start, fitting};
    }
    return {cursor, 0, typed->kind == FormulaToken::Sign ? names : QStringList()};
}

} // namespace tw
