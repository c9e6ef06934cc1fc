#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/formulas/formula_names.h"
#include "theme/controls.h"

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace tw {

/// A line in which a formula is typed. It completes names, and underlines the part at fault.
class FormulaField : public QLineEdit {
    Q_OBJECT
public:
    FormulaField();

    /// The formula is checked against these runs, and completed with their tags and roles.
    void setRuns(const PlottedRuns& runs);

    /// The error with its position, or else which tags the short names stand for. The owner places it.
    [[nodiscard]] QLabel* note() const { return m_note; }
    /// False if the formula has an error that no later point can mend. A tag that is missing may yet be logged.
    [[nodiscard]] bool isUsable() const { return !m_error || m_error->kind == FormulaError::NoSuchTag; }
    /// Moves the keyboard focus here, and selects the part at fault.
    void showError();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void check();
    void offerNames(bool isAskedFor);
    void insertName(const QString& name);

    PlottedRuns m_runs;
    QStringList m_names;
    std::optional<FormulaError> m_error;
    QLabel* m_note = named("formulaNote", makeMessage());
    QStringListModel* m_offered = new QStringListModel(this);
    QCompleter* m_completer = new QCompleter(m_offered, this);
};

} // namespace tw
