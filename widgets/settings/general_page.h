#pragma once

#include "settings/preferences.h"
#include "theme/controls.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QGridLayout;
class QLineEdit;
class QPushButton;

namespace tw {

/// Edits the Preferences that the user chooses.
class GeneralPage final : public Translated<> {
    Q_OBJECT
public:
    explicit GeneralPage(Preferences preferences);

    [[nodiscard]] Preferences chosen() const;
    void focusTensorBoard();

signals:
    void hostsWanted();

protected:
    void retranslate() override;

private:
    void setLabel(QWidget* field, const QString& text);

    Preferences m_preferences;
    QGridLayout* m_grid;
    QComboBox* m_language;
    QComboBox* m_theme;
    QCheckBox* m_otherUsers;
    QPushButton* m_hosts;
    QComboBox* m_xMode;
    QComboBox* m_smoothing;
    QDoubleSpinBox* m_weight;
    QCheckBox* m_logY;
    QCheckBox* m_clipsOutliers;
    QLineEdit* m_tensorBoard;
    QLabel* m_tensorBoardHint = makeLabel(Tone::Muted);
};

} // namespace tw
