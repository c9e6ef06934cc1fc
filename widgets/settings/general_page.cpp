#include "settings/general_page.h"

#include "base/paths.h"

namespace tw {

GeneralPage::GeneralPage(Preferences preferences) : m_preferences(std::move(preferences)) {
    m_otherUsers->setChecked(m_preferences.showsOtherUsers);
    m_weight->setRange(0.01, 0.99);
    m_weight->setSingleStep(0.05);
    m_weight->setButtonSymbols(QAbstractSpinBox::NoButtons);
    const double weight = m_preferences.plots.smoothing.value_or(0);
    m_weight->setValue(weight > 0 ? weight : PlotStyle::kUsualWeight);
    m_weight->setMinimumWidth(36 * fontMetrics().horizontalAdvance(u'0'));
    connect(m_smoothing, &QComboBox::currentIndexChanged, this,
            [this](int method) { m_weight->setEnabled(method == int(SmoothingMethod::MovingAverage)); });
    m_logY->setChecked(m_preferences.plots.isLogY);
    m_clipsOutliers->setChecked(m_preferences.plots.clipsOutliers);
    m_tensorBoard->setText(m_preferences.tensorBoardProgram);
    m_tensorBoard->setPlaceholderText(tr("The path of its program"));
    m_grid->setContentsMargins(0, 4, 0, 0);
    m_grid->setHorizontalSpacing(16);
    m_grid->setVerticalSpacing(8);
    m_grid->setColumnStretch(1, 1);
    const auto endGroup = [this] { m_grid->setRowMinimumHeight(m_grid->rowCount(), 4); };
    addChoice(tr("Language"), m_language, {tr("Follow the system"), u"English"_s, u"简体中文"_s},
              m_preferences.language ? int(*m_preferences.language) + 1 : 0);
    addChoice(tr("Theme"), m_theme, {tr("Follow the system"), tr("Light"), tr("Dark")}, int(m_preferences.theme));
    endGroup();
    addRow(tr("Tasks"), m_otherUsers);
    addRow(tr("Hosts"), makeButton(tr("Add or remove…"), this, &GeneralPage::hostsWanted));
    endGroup();
    addChoice(tr("X axis"), m_xMode,
              {tr("Step"), tr("Epoch"), tr("Relative time"), tr("Clock time"), tr("Samples"), tr("Tokens")},
              int(m_preferences.plots.xMode));
    addChoice(tr("Smoothing"), m_smoothing, PlotViewState::smoothingTitles(),
              int(m_preferences.plots.smoothingMethod()));
    addRow(tr("Weight"), m_weight);
    addRow(tr("Y axis"), m_logY);
    addRow({}, m_clipsOutliers);
    endGroup();
    addRow(tr("TensorBoard"), m_tensorBoard, {});
    addRow({},
           makeParagraph(Tone::Muted,
                         tr("If empty, it is looked for on PATH, and then in the job's own Python environment.")),
           {});
    m_grid->setRowStretch(m_grid->rowCount(), 1);
}

Preferences GeneralPage::chosen() const {
    Preferences preferences = m_preferences;
    const int language = m_language->currentIndex();
    preferences.language = language > 0 ? std::optional(Language(language - 1)) : std::nullopt;
    preferences.theme = ThemeChoice(m_theme->currentIndex());
    preferences.showsOtherUsers = m_otherUsers->isChecked();
    preferences.plots.xMode = XMode(m_xMode->currentIndex());
    preferences.plots.setSmoothing(SmoothingMethod(m_smoothing->currentIndex()), m_weight->value());
    preferences.plots.isLogY = m_logY->isChecked();
    preferences.plots.clipsOutliers = m_clipsOutliers->isChecked();
    preferences.tensorBoardProgram = withHome(m_tensorBoard->text().trimmed(), QDir::homePath());
    return preferences;
}

void GeneralPage::addRow(const QString& label, QWidget* field, Qt::Alignment alignment) {
    const int row = m_grid->count() == 0 ? 0 : m_grid->rowCount();
    if (!label.isEmpty())
        m_grid->addWidget(makeLabel(Tone::Normal, label), row, 0);
    m_grid->addWidget(field, row, 1, alignment);
    if (!qobject_cast<QAbstractButton*>(field))
        field->setAccessibleName(label);
}

void GeneralPage::addChoice(const QString& label, QComboBox* box, const QStringList& texts, int chosen) {
    box->addItems(texts);
    box->setCurrentIndex(chosen);
    box->setMinimumWidth(36 * fontMetrics().horizontalAdvance(u'0'));
    addRow(label, box);
}

} // namespace tw
