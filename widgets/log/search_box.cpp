#include "log/search_box.h"

#include "base/format.h"
#include "theme/box_layout.h"

#include <QKeyEvent>

namespace tw {

SearchBox::SearchBox(QWidget* parent) : Translated(parent) {
    m_field->setClearButtonEnabled(true);
    m_field->setAcceptDrops(false);
    m_field->addAction(themedIcon(u"search"_s), QLineEdit::LeadingPosition);
    m_field->setMinimumWidth(20 * fontMetrics().horizontalAdvance(u'0'));
    m_field->setMaximumWidth(28 * fontMetrics().horizontalAdvance(u'0'));
    m_count->setContentsMargins(0, 0, 6, 0);
    m_matchCase->setText(u"Aa"_s);
    m_regex->setText(u".*"_s);
    // The parts that appear and disappear are on the left, so that the field does not move away from the pointer.
    installLayout(this, {}, makeRow(2, {m_count, m_previous, m_next, m_matchCase, m_regex, m_field}));
    for (QToolButton* option : {m_matchCase, m_regex}) {
        option->setProperty("quiet", true);
        option->setCheckable(true);
        option->setFocusPolicy(Qt::TabFocus);
        connect(option, &QToolButton::toggled, this, &SearchBox::compile);
    }
    m_typing.setSingleShot(true);
    m_typing.setInterval(200);
    connect(&m_typing, &QTimer::timeout, this, &SearchBox::compile);
    connect(m_field, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_previous, &QToolButton::clicked, this, [this] { emit matchWanted(false); });
    connect(m_next, &QToolButton::clicked, this, [this] { emit matchWanted(true); });
    retranslate();
    showMatches(nullptr);
}

bool SearchBox::isInUse() const { return m_pattern || !m_error.isEmpty(); }

void SearchBox::takeFocus() {
    m_field->setFocus();
    m_field->selectAll();
}

void SearchBox::compile() {
    m_typing.stop();
    m_pattern = std::make_shared<const LogPattern>(
        m_field->text(), LogPattern::Options{.isRegex = m_regex->isChecked(), .matchesCase = m_matchCase->isChecked()});
    m_error = m_pattern->error();
    if (m_field->text().isEmpty() || !m_error.isEmpty())
        m_pattern = nullptr;
    emit patternChanged();
}

void SearchBox::showMatches(const LogDocument* document) {
    const LogMatchCounts* matches = document ? document->matches() : nullptr;
    const qint64 total = matches ? matches->total() : 0;
    if (!m_error.isEmpty())
        m_count->setText(tr("Not a valid expression"));
    else if (document && !document->isOpen())
        m_count->setText(tr("Not read yet"));
    else if (matches && matches->share() < 1)
        m_count->setText(tr("%1 so far (%2%)").arg(formatCount(total)).arg(int(100 * matches->share())));
    else if (matches && matches->hasGaps())
        m_count->setText(tr("Could not be read"));
    else if (total == 0)
        m_count->setText(tr("No match"));
    else if (const auto number = document->matchNumber())
        m_count->setText(tr("%1 of %2").arg(formatCount(*number), formatCount(total)));
    else
        m_count->setText(tr("%1 found").arg(formatCount(total)));
    m_count->setToolTip(m_error.isEmpty() ? tr("Lines that match, in the whole log") : plainToolTip(m_error));
    for (QWidget* part : std::initializer_list<QWidget*>{m_count, m_previous, m_next, m_matchCase, m_regex})
        part->setVisible(isInUse());
    m_previous->setEnabled(total > 0);
    m_next->setEnabled(total > 0);
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        m_field->clear();
        compile();
        emit closed();
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        event->ignore();
    } else if (m_typing.isActive()) {
        compile();
    } else {
        emit matchWanted(!event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void SearchBox::retranslate() {
    m_field->setPlaceholderText(tr("Search the log"));
    m_field->setAccessibleName(m_field->placeholderText());
    m_previous->setLabel(tr("Previous match"));
    m_next->setLabel(tr("Next match"));
    for (const auto& [option, label] :
         {std::pair(m_matchCase, tr("Match case")), std::pair(m_regex, tr("Regular expression"))}) {
        option->setToolTip(label);
        option->setAccessibleName(label);
    }
}

} // namespace tw
