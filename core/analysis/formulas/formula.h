#pragma once

#include "analysis/formulas/formula_error.h"

#include <memory>
#include <optional>
#include <span>

namespace tw {

/// Arithmetic on tags, such as `exp(eval_loss)`. muParser parses and computes it. It is given only numbers, the
/// arithmetic signs, the functions() and variables that stand for the names, so nothing can be assigned or random.
class Formula {
public:
    static constexpr qsizetype kLongest = 500;

    /// A tag or a role, with the place where it is first written.
    struct Name {
        QString text;
        qsizetype position = 0;
        qsizetype length = 0;
        bool isHeld = false; ///< It stands in `latest()`.
    };

    explicit Formula(const QString& text);
    ~Formula();
    Q_DISABLE_COPY_MOVE(Formula)

    [[nodiscard]] static QStringList functions();

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] const std::optional<FormulaError>& error() const { return m_error; }
    [[nodiscard]] const QList<Name>& names() const { return m_names; }
    /// True if the formula is one name and nothing else.
    [[nodiscard]] bool isOneName() const { return m_isOneName; }
    /// `values` begins with one value for each of names(). A NaN among those gives NaN, and so does an error().
    [[nodiscard]] double evaluate(std::span<const double> values, qint64 step);

private:
    class Program;

    QString m_text;
    QList<Name> m_names;
    bool m_isOneName = false;
    std::optional<FormulaError> m_error;
    std::unique_ptr<Program> m_program;
};

} // namespace tw
