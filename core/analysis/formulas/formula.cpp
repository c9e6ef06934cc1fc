#include "analysis/formulas/formula.h"

#include "analysis/formulas/formula_tokens.h"
#include "base/literals.h"

#include <QHash>
#include <QtNumeric>

#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tw {
namespace {

constexpr std::array<std::pair<const char*, double (*)(double)>, 8> kFunctionsOfOne{{
    {"abs", [](double x) { return std::abs(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"log", [](double x) { return std::log(x); }},
    {"log2", [](double x) { return std::log2(x); }},
    {"log10", [](double x) { return std::log10(x); }},
    {"sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"tanh", [](double x) { return std::tanh(x); }},
}};

/// Unlike muParser's own `min` and `max`, it never drops a NaN.
template <bool isLeast>
double extremeArgument(const double* values, int count) {
    const std::span all(values, size_t(count));
    if (std::ranges::any_of(all, [](double value) { return std::isnan(value); }))
        return qQNaN();
    return isLeast ? std::ranges::min(all) : std::ranges::max(all);
}

FormulaError errorAtToken(FormulaError::Kind kind, const FormulaToken& token) {
    return {kind, token.position, token.length, token.text};
}

/// Rewrites a formula for muParser, with a variable `vN` for each name, and traces its errors back to the formula.
class FormulaTranslator {
public:
    explicit FormulaTranslator(const QString& formula) : m_tokens(tokensOfFormula(formula)) {
        for (qsizetype index = 0; index < m_tokens.size() && !error; ++index) {
            m_starts.resize(index + 1, code.size());
            index += translate(index);
        }
        if (!error && !m_open.isEmpty())
            error = errorAtToken(FormulaError::OpenBracket, m_tokens[m_open.last()]);
    }

    [[nodiscard]] bool isOneName() const { return m_tokens.size() == 1 && names.size() == 1; }

    [[nodiscard]] FormulaError traced(const mu::ParserError& fault) const {
        const mu::EErrorCodes kind = fault.GetCode();
        if (m_tokens.isEmpty() || kind == mu::ecUNEXPECTED_EOF)
            return {FormulaError::EndsEarly, m_tokens.isEmpty() ? 0 : m_tokens.last().end()};
        const qsizetype index =
            qMax<qsizetype>(0, std::ranges::upper_bound(m_starts, qsizetype(fault.GetPos())) - m_starts.begin() - 1);
        if ((kind == mu::ecTOO_MANY_PARAMS || kind == mu::ecTOO_FEW_PARAMS) && m_functionClosedAt.contains(index))
            return errorAtToken(FormulaError::ArgumentCount, m_tokens[m_functionClosedAt[index]]);
        return errorAtToken(FormulaError::Unexpected, m_tokens[index]);
    }

    QString code;
    QList<Formula::Name> names;
    std::optional<FormulaError> error;

private:
    [[nodiscard]] bool isCall(qsizetype index) const {
        return m_tokens.value(index).kind == FormulaToken::Word && m_tokens.value(index + 1).isSign(u'(');
    }

    /// Returns how many of the following tokens it has taken too.
    qsizetype translate(qsizetype index) {
        const FormulaToken& token = m_tokens.at(index);
        if (isCall(index) && token.text == "latest"_L1) {
            const FormulaToken name = m_tokens.value(index + 2);
            if ((name.kind != FormulaToken::Word && name.kind != FormulaToken::Quoted) ||
                !m_tokens.value(index + 3).isSign(u')'))
                error = errorAtToken(FormulaError::LatestNeedsName, token);
            addName(name, true);
            m_starts.resize(index + 4, code.size());
            return 3;
        }
        if (isCall(index)) {
            if (!Formula::functions().contains(token.text))
                error = errorAtToken(FormulaError::UnknownFunction, token);
            code += token.text; // muParser allows no space before the bracket.
        } else if (token.kind == FormulaToken::Sign) {
            addSign(index);
        } else if (token.kind == FormulaToken::Number ||
                   (token.kind == FormulaToken::Word && token.text == "step"_L1)) {
            code += token.text + u' ';
        } else if (token.kind == FormulaToken::Word || token.kind == FormulaToken::Quoted) {
            addName(token, false);
        } else {
            error = errorAtToken(
                token.kind == FormulaToken::OpenQuote ? FormulaError::OpenQuote : FormulaError::Unexpected, token);
        }
        return 0;
    }

    void addSign(qsizetype index) {
        const FormulaToken& token = m_tokens.at(index);
        if (token.isSign(u'('))
            m_open += index;
        else if (token.isSign(u')') && !m_open.isEmpty())
            m_functionClosedAt[index] = qMax<qsizetype>(0, m_open.takeLast() - 1);
        else if (token.isSign(u',') && (m_open.isEmpty() || !isCall(m_open.last() - 1)))
            error = errorAtToken(FormulaError::StrayComma, token);
        code += token.text + u' ';
    }

    void addName(const FormulaToken& token, bool isHeld) {
        const auto isSame = [&](const Formula::Name& name) { return name.text == token.text && name.isHeld == isHeld; };
        const qsizetype number = std::ranges::find_if(std::as_const(names), isSame) - names.cbegin();
        if (number == names.size())
            names += Formula::Name{token.text, token.position, token.length, isHeld};
        code += u"v%1 "_s.arg(number);
    }

    QList<FormulaToken> m_tokens;
    QList<qsizetype> m_starts;                      ///< Where each token begins in `code`.
    QList<qsizetype> m_open;                        ///< The tokens of the brackets that are still open.
    QHash<qsizetype, qsizetype> m_functionClosedAt; ///< From a closing bracket to the token before the opening one.
};

} // namespace

class Formula::Program {
public:
    /// Throws mu::ParserError.
    Program(const QString& code, qsizetype names) : m_values(size_t(names)) {
        m_parser.EnableOptimizer(false); // It reorders the arithmetic, which changes what infinities give.
        m_parser.ClearFun();
        m_parser.ClearConst();
        for (const auto& [name, function] : kFunctionsOfOne)
            m_parser.DefineFun(name, function);
        m_parser.DefineFun("min", extremeArgument<true>);
        m_parser.DefineFun("max", extremeArgument<false>);
        m_parser.DefineVar("step", &m_step);
        for (size_t number = 0; number < m_values.size(); ++number)
            m_parser.DefineVar('v' + std::to_string(number), &m_values[number]);
        m_parser.SetExpr(code.toStdString());
        m_parser.Eval(); // The first evaluation parses.
    }

    double evaluate(std::span<const double> values, qint64 step) {
        for (size_t number = 0; number < m_values.size(); ++number) {
            if (std::isnan(m_values[number] = values[number]))
                return qQNaN();
        }
        m_step = double(step);
        return m_parser.Eval();
    }

private:
    std::vector<double> m_values;
    double m_step = 0;
    mu::Parser m_parser;
};

Formula::Formula(const QString& text) : m_text(text) {
    if (text.size() > kLongest) {
        m_error = {FormulaError::TooLong, kLongest, text.size() - kLongest};
        return;
    }
    const FormulaTranslator translator(text);
    m_error = translator.error;
    if (m_error)
        return;
    try {
        m_program = std::make_unique<Program>(translator.code, translator.names.size());
        m_names = translator.names;
        m_isOneName = translator.isOneName();
    } catch (const mu::ParserError& fault) {
        m_error = translator.traced(fault);
    }
}

Formula::~Formula() = default;

QStringList Formula::functions() {
    QStringList names{u"latest"_s, u"max"_s, u"min"_s};
    for (const auto& function : kFunctionsOfOne)
        names += QLatin1StringView(function.first);
    names.sort();
    return names;
}

double Formula::evaluate(std::span<const double> values, qint64 step) {
    return m_program ? m_program->evaluate(values, step) : qQNaN();
}

} // namespace tw
