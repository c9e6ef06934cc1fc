#include "formulas/formula_field.h"

#include "analysis/formulas/formula_tokens.h"
#include "base/encoding.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QPainter>

namespace tw {

FormulaField::FormulaField() {
    setFont(fixedFont());
    m_note->setFont(uiFont(TextSize::Small));
    m_note->setFocusPolicy(Qt::NoFocus);
    m_note->hide();
    m_completer->setWidget(this);
    m_completer->setMaxVisibleItems(8);
    m_completer->popup()->setObjectName("typedChoices");
    m_completer->popup()->setFont(fixedFont());
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FormulaField::insertName);
    connect(this, &QLineEdit::textChanged, this, &FormulaField::check);
    connect(this, &QLineEdit::textEdited, this, [this] { offerNames(false); });
}

void FormulaField::setRuns(const PlottedRuns& runs) {
    m_runs = runs;
    m_names.clear();
    for (const Member& member : runs.members())
        m_names += member.run->roles.keys();
    m_names += runs.tags();
    m_names.removeDuplicates();
    check();
}

void FormulaField::check() {
    const Formula formula(text());
    FormulaTags found{{}, formula.error()};
    for (const Member& member : m_runs.members()) { // One run that has the tags is enough.
        FormulaTags own = tagsOfFormula(formula, *member.run);
        if (!own.error || !found.error || found.error->kind == FormulaError::NoSuchTag)
            found = std::move(own);
        if (!found.error)
            break;
    }
    m_error = text().trimmed().isEmpty() ? std::nullopt : found.error;
    QStringList sentences;
    for (qsizetype number = 0; number < found.tags.size(); ++number) {
        if (const QString& name = formula.names()[number].text; name != found.tags[number])
            sentences += tr("%1 is %2").arg(name, found.tags[number]);
    }
    sentences.removeDuplicates();
    if (m_error)
        sentences += tr("Character %1: %2")
                         .arg(QString::number(text().first(m_error->position).toUcs4().size() + 1), describe(*m_error));
    setTone(m_note, !m_error ? Tone::Muted : isUsable() ? Tone::Warning : Tone::Danger);
    setTextOrHide(m_note, withoutControls(sentences.join(u" · "_s)));
    setAccessibleDescription(m_note->text());
    update();
}

void FormulaField::showError() {
    setFocus();
    if (m_error)
        setSelection(int(m_error->position), int(m_error->length));
}

void FormulaField::offerNames(bool isAskedFor) {
    const NameCompletion completion = completeName(text(), cursorPosition(), m_names);
    const bool isComplete = completion.names == QStringList{text().sliced(completion.position, completion.length)};
    if (completion.names.isEmpty() || (!isAskedFor && (completion.length == 0 || isComplete))) {
        m_completer->popup()->hide();
        return;
    }
    m_offered->setStringList(completion.names);
    m_completer->complete();
}

void FormulaField::insertName(const QString& name) {
    const NameCompletion completion = completeName(text(), cursorPosition(), m_names);
    setSelection(int(completion.position), int(completion.length));
    insert(writtenName(name));
    m_completer->popup()->hide();
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
    const QAbstractItemView* popup = m_completer->popup();
    if (event->key() == Qt::Key_Down && !popup->isVisible())
        offerNames(true);
    else
        QLineEdit::keyPressEvent(event);
}

void FormulaField::focusOutEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason) // The cursor stays while the names are offered.
        QLineEdit::focusOutEvent(event);
}

void FormulaField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (!m_error)
        return;
    const auto widthUpTo = [this](qsizetype end) { return fontMetrics().horizontalAdvance(text().left(end)); };
    const int start = cursorRect().center().x() + 1 - widthUpTo(cursorPosition());
    const int left = start + widthUpTo(m_error->position);
    const int right =
        qMax(left + fontMetrics().averageCharWidth(), start + widthUpTo(m_error->position + m_error->length));
    QPainter(this).fillRect(QRect(left, cursorRect().bottom() - 1, right - left, 2) & rect().adjusted(4, 0, -4, 0),
                            isUsable() ? Theme::current().warning : Theme::current().danger);
}

} // namespace tw
