#include "settings/test_outcome_label.h"

#include "base/literals.h"
#include "theme/theme.h"

#include <QEvent>

namespace tw {

TestOutcomeLabel::TestOutcomeLabel() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hide();
}

void TestOutcomeLabel::setOutcome(TestMood mood, const QString& text) {
    m_mood = mood;
    setText(text);
    setVisible(!text.isEmpty());
    recolour();
}

void TestOutcomeLabel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, &TestOutcomeLabel::recolour, Qt::QueuedConnection);
    QLabel::changeEvent(event);
}

void TestOutcomeLabel::recolour() {
    const Theme& theme = Theme::current();
    const QColor colour = m_mood == TestMood::Good  ? theme.good
                          : m_mood == TestMood::Bad ? theme.danger
                                                    : theme.mutedText;
    if (const QString sheet = u"QLabel { color: %1; }"_s.arg(colour.name()); sheet != styleSheet())
        setStyleSheet(sheet);
}

} // namespace tw
