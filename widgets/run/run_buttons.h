#pragma once

#include "theme/controls.h"

namespace tw {

class Actions;

/// The buttons beside the verdict: Compare, TensorBoard, a menu of the rarer commands, and Stop.
class RunButtons final : public Translated<> {
    Q_OBJECT
public:
    explicit RunButtons(const Actions& actions);

    /// Shows Compare as its icon alone.
    void setCompact(bool isCompact);
    /// Makes Stop red.
    void setUrgesStop(bool urges);
    /// The first line of the menu, which says how old the newest data are. Empty to hide it.
    void setAge(const QString& sentence);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;

private:
    bool m_isCompact = false;
    QPushButton* m_compare;
    QPushButton* m_tensorBoard;
    IconButton* m_more = named("moreCommands", new IconButton(u"more"_s));
    QPushButton* m_stop;
    QAction* m_age = nullptr;
};

} // namespace tw
