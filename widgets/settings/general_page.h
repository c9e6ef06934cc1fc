#pragma once

#include "settings/preferences.h"
#include "theme/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>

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
    QGridLayout* m_grid = new QGridLayout(this);
    QComboBox* m_language = named("settingLanguage", new QComboBox);
    QComboBox* m_theme = named("settingTheme", new QComboBox);
    QCheckBox* m_otherUsers = named("settingOtherUsers", new QCheckBox);
    QPushButton* m_hosts = makeButton();
    QComboBox* m_xMode = new QComboBox;
    QComboBox* m_smoothing = named("settingSmoothing", new QComboBox);
    QDoubleSpinBox* m_weight = named("settingWeight", new QDoubleSpinBox);
    QCheckBox* m_logY = new QCheckBox;
    QCheckBox* m_clipsOutliers = new QCheckBox;
    QLineEdit* m_tensorBoard = named("settingTensorBoard", new QLineEdit);
    QLabel* m_tensorBoardHint = makeParagraph(Tone::Muted);
};

} // namespace tw
