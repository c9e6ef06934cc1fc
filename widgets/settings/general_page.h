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
class GeneralPage final : public QWidget {
    Q_OBJECT
public:
    explicit GeneralPage(Preferences preferences);

    [[nodiscard]] Preferences chosen() const;
    void focusTensorBoard() { m_tensorBoard->setFocus(); }

signals:
    void hostsWanted();

private:
    /// An empty label leaves the first column blank.
    void addRow(const QString& label, QWidget* field, Qt::Alignment alignment = Qt::AlignLeft);
    void addChoice(const QString& label, QComboBox* box, const QStringList& texts, int chosen);

    Preferences m_preferences;
    QGridLayout* m_grid = new QGridLayout(this);
    QComboBox* m_language = named("settingLanguage", new QComboBox);
    QComboBox* m_theme = named("settingTheme", new QComboBox);
    QCheckBox* m_otherUsers = named("settingOtherUsers", new QCheckBox(tr("Show those of other users")));
    QComboBox* m_xMode = new QComboBox;
    QComboBox* m_smoothing = named("settingSmoothing", new QComboBox);
    QDoubleSpinBox* m_weight = named("settingWeight", new QDoubleSpinBox);
    QCheckBox* m_logY = new QCheckBox(tr("Logarithmic"));
    QCheckBox* m_clipsOutliers = new QCheckBox(tr("Ignore outliers"));
    QLineEdit* m_tensorBoard = named("settingTensorBoard", new QLineEdit);
};

} // namespace tw
