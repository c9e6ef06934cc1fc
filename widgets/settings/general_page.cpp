#include "settings/general_page.h"

#include "base/paths.h"

namespace tw {
namespace {

/// Replaces the box's items and keeps its selection. A box that was empty selects the index `first`.
void setChoices(QComboBox* box, const QStringList& texts, int first) {
    const int chosen = box->count() > 0 ? box->currentIndex() : first;
    box->clear();
    box->addItems(texts);
    box->setCurrentIndex(chosen);
}

} // namespace

GeneralPage::GeneralPage(Preferences preferences) : m_preferences(std::move(preferences)) {
    m_otherUsers->setChecked(m_preferences.showsOtherUsers);
    m_weight->setRange(0.01, 0.99);
    m_weight->setSingleStep(0.05);
    m_weight->setButtonSymbols(QAbstractSpinBox::NoButtons);
    const double weight = m_preferences.plots.smoothing.value_or(0);
    m_weight->setValue(weight > 0 ? weight : PlotStyle::kUsualWeight);
    m_logY->setChecked(m_preferences.plots.isLogY);
    m_clipsOutliers->setChecked(m_preferences.plots.clipsOutliers);
    m_tensorBoard->setText(m_preferences.tensorBoardProgram);
    m_grid->setContentsMargins(0, 4, 0, 0);
    m_grid->setHorizontalSpacing(16);
    m_grid->setVerticalSpacing(8);
    m_grid->setColumnStretch(1, 1);
    int row = 0;
    // A null is a gap between groups.
    for (QWidget* field : std::initializer_list<QWidget*>{m_language, m_theme, nullptr, m_otherUsers, m_hosts, nullptr,
                                                          m_xMode, m_smoothing, m_weight, m_logY, m_clipsOutliers,
                                                          nullptr, m_tensorBoard, m_tensorBoardHint}) {
        if (!field)
            m_grid->setRowMinimumHeight(row++, 4);
        else
            m_grid->addWidget(field, row++, 1,
                              field == m_tensorBoard || field == m_tensorBoardHint ? Qt::Alignment() : Qt::AlignLeft);
    }
    m_grid->setRowStretch(row, 1);
    for (QWidget* field : std::initializer_list<QWidget*>{m_language, m_theme, m_xMode, m_smoothing, m_weight})
        field->setMinimumWidth(36 * fontMetrics().horizontalAdvance(u'0'));
    connect(m_smoothing, &QComboBox::currentIndexChanged, this,
            [this](int method) { m_weight->setEnabled(method == int(SmoothingMethod::MovingAverage)); });
    connect(m_hosts, &QPushButton::clicked, this, &GeneralPage::hostsWanted);
    retranslate();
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

void GeneralPage::focusTensorBoard() { m_tensorBoard->setFocus(); }

void GeneralPage::setLabel(QWidget* field, const QString& text) {
    int row = 0;
    int unused = 0;
    m_grid->getItemPosition(m_grid->indexOf(field), &row, &unused, &unused, &unused);
    if (!m_grid->itemAtPosition(row, 0))
        m_grid->addWidget(makeLabel(), row, 0);
    static_cast<QLabel*>(m_grid->itemAtPosition(row, 0)->widget())->setText(text);
    if (!qobject_cast<QAbstractButton*>(field))
        field->setAccessibleName(text);
}

void GeneralPage::retranslate() {
    setLabel(m_language, tr("Language"));
    setChoices(m_language, {tr("Follow the system"), u"English"_s, u"简体中文"_s},
               m_preferences.language ? int(*m_preferences.language) + 1 : 0);
    setLabel(m_theme, tr("Theme"));
    setChoices(m_theme, {tr("Follow the system"), tr("Light"), tr("Dark")}, int(m_preferences.theme));
    setLabel(m_otherUsers, tr("Tasks"));
    m_otherUsers->setText(tr("Show those of other users"));
    setLabel(m_hosts, tr("Hosts"));
    m_hosts->setText(tr("Add or remove…"));
    setLabel(m_xMode, tr("X axis"));
    setChoices(m_xMode, {tr("Step"), tr("Epoch"), tr("Relative time"), tr("Clock time"), tr("Samples"), tr("Tokens")},
               int(m_preferences.plots.xMode));
    setLabel(m_smoothing, tr("Smoothing"));
    setChoices(m_smoothing,
               {PlotViewState::smoothingTitle(SmoothingMethod::Trend),
                PlotViewState::smoothingTitle(SmoothingMethod::MovingAverage),
                PlotViewState::smoothingTitle(SmoothingMethod::Off)},
               int(m_preferences.plots.smoothingMethod()));
    setLabel(m_weight, tr("Weight"));
    setLabel(m_logY, tr("Y axis"));
    m_logY->setText(tr("Logarithmic"));
    m_clipsOutliers->setText(tr("Ignore outliers"));
    setLabel(m_tensorBoard, tr("TensorBoard"));
    m_tensorBoard->setPlaceholderText(tr("The path of its program"));
    m_tensorBoardHint->setText(tr("If empty, it is looked for on PATH, and then in the job's own Python environment."));
}

} // namespace tw
