#include "theme/segmented_control.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace tw {

SegmentedControl::SegmentedControl(int count, QWidget* parent) : QFrame(parent) {
    setProperty("segmented", true);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    for (int index = 0; index < count; ++index) {
        auto* button = new QPushButton;
        button->setCheckable(true);
        button->setChecked(index == 0);
        button->setFocusPolicy(Qt::TabFocus);
        m_buttons.addButton(button, index);
        row->addWidget(button);
    }
    connect(&m_buttons, &QButtonGroup::idToggled, this, [this](int index, bool isChecked) {
        if (isChecked)
            emit chosen(index);
    });
}

void SegmentedControl::setTexts(const QStringList& texts) {
    for (QAbstractButton* button : m_buttons.buttons())
        button->setText(texts.value(m_buttons.id(button)));
}

void SegmentedControl::setCurrent(int index) {
    const QSignalBlocker silence(this);
    if (QAbstractButton* button = m_buttons.button(index))
        button->setChecked(true);
}

} // namespace tw
