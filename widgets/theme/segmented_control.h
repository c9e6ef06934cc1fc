#pragma once

#include <QButtonGroup>
#include <QFrame>

namespace tw {

/// A few buttons side by side, of which exactly one is chosen. The arrow keys move the choice.
class SegmentedControl final : public QFrame {
    Q_OBJECT
public:
    explicit SegmentedControl(int count, QWidget* parent = nullptr);

    void setTexts(const QStringList& texts);
    [[nodiscard]] int current() const { return m_buttons.checkedId(); }
    /// Emits no signal.
    void setCurrent(int index);

signals:
    void chosen(int index);

private:
    QButtonGroup m_buttons;
};

} // namespace tw
