#pragma once

#include "theme/controls.h"

namespace tw {

/// A caption and the current choice, which opens a menu of the others: `Group by learning rate`.
class ChoiceMenu final : public QWidget {
    Q_OBJECT
public:
    struct Choice {
        QString key;
        QString text; ///< Plain text.
    };

    explicit ChoiceMenu(const char* name);

    void setChoices(const QString& caption, const QList<Choice>& choices, const QString& currentKey);
    /// Lists the action below the choices.
    void addExtra(QAction* action) { m_extras += action; }

signals:
    void chosen(const QString& key);

private:
    void fillMenu();

    QList<Choice> m_choices;
    QString m_currentKey;
    QList<QAction*> m_extras;
    QLabel* m_caption = makeLabel(Tone::Muted);
    QToolButton* m_button = makeMenuButton();
};

/// Keeps a menu or a button from taking an ampersand for a mnemonic.
[[nodiscard]] inline QString menuText(QString plain) { return plain.replace(u'&', u"&&"_s); }

} // namespace tw
