#include "compare/choice_menu.h"

#include "theme/box_layout.h"

#include <QMenu>

namespace tw {

ChoiceMenu::ChoiceMenu(const char* name) {
    m_button->setObjectName(name);
    m_button->setProperty("choice", true);
    m_caption->setFont(uiFont(TextSize::Small));
    m_button->setFont(uiFont(TextSize::Small));
    installLayout(this, {}, makeRow(0, {m_caption, m_button}));
    // The menu is filled only now, so that new points do not change it while it is open.
    connect(m_button->menu(), &QMenu::aboutToShow, this, &ChoiceMenu::fillMenu);
}

void ChoiceMenu::setChoices(const QString& caption, const QList<Choice>& choices, const QString& currentKey) {
    constexpr int kWidestText = 170;
    m_choices = choices;
    m_currentKey = currentKey;
    const auto current = std::ranges::find(choices, currentKey, &Choice::key);
    const QString text = current == choices.end() ? QString() : current->text;
    m_caption->setText(caption);
    m_button->setText(menuText(m_button->fontMetrics().elidedText(text, Qt::ElideMiddle, kWidestText)));
    m_button->setAccessibleName(caption + u' ' + text);
}

void ChoiceMenu::fillMenu() {
    QMenu* menu = m_button->menu();
    menu->clear();
    for (const Choice& choice : std::as_const(m_choices)) {
        QAction* action = menu->addAction(menuText(choice.text), this, [this, key = choice.key] { emit chosen(key); });
        action->setCheckable(true);
        action->setChecked(choice.key == m_currentKey);
    }
    menu->addSeparator();
    menu->addActions(m_extras);
}

} // namespace tw
