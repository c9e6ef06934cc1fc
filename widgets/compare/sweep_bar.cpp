#include "compare/sweep_bar.h"

#include "analysis/compare/sweep_headline.h"
#include "base/lists.h"
#include "jobs/row_painting.h"
#include "theme/box_layout.h"

#include <QAction>

namespace tw {

SweepBar::SweepBar() {
    m_filter->setFont(uiFont(TextSize::Small));
    m_clear->setFont(uiFont(TextSize::Small));
    m_legendRoom->setMinimumWidth(160);
    m_showSeeds->setCheckable(true);
    m_groupBy->addExtra(m_showSeeds);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    installLayout(this, {}, makeRow(8, {{m_legendRoom, 1}, m_filter, m_clear, spacingItem(4), m_groupBy, m_splitBy}));
    hide();

    const auto change = [this](const std::function<void(SweepChoices&)>& edit) {
        if (!m_sweep)
            return;
        SweepChoices choices = m_sweep->choices;
        edit(choices);
        emit choicesChanged(choices);
    };
    // Choosing the setting that the other menu has makes the two change places.
    connect(m_groupBy, &ChoiceMenu::chosen, this, [this, change](const QString& key) {
        change([&](SweepChoices& choices) {
            if (!key.isEmpty() && key == m_sweep->splitBy)
                choices.splitBy = m_sweep->setting(m_sweep->groupedBy) ? m_sweep->groupedBy : QString();
            choices.groupBy = key;
        });
    });
    connect(m_splitBy, &ChoiceMenu::chosen, this, [this, change](const QString& key) {
        change([&](SweepChoices& choices) {
            if (!key.isEmpty() && key == m_sweep->groupedBy)
                choices.groupBy = m_sweep->splitBy.isEmpty() ? QString(kAllSettings) : m_sweep->splitBy;
            choices.splitBy = key;
        });
    });
    connect(m_showSeeds, &QAction::triggered, this,
            [change](bool isOn) { change([isOn](SweepChoices& choices) { choices.showsSeeds = isOn; }); });
    connect(m_clear, &QToolButton::clicked, this,
            [change] { change([](SweepChoices& choices) { choices.filter = {}; }); });
}

void SweepBar::setSweep(const SweepPtr& sweep) {
    m_sweep = sweep;
    setVisible(sweep != nullptr);
    retranslate();
}

QString SweepBar::legendTitle() const {
    return m_sweep->setting(m_sweep->groupedBy) ? settingWords(m_sweep->groupedBy, true) : QString();
}

void SweepBar::retranslate() {
    if (!m_sweep)
        return;
    QList<ChoiceMenu::Choice> choices{{{}, tr("nothing")}};
    for (const SweepSetting& setting : m_sweep->settings)
        choices += ChoiceMenu::Choice{setting.name, settingWords(setting.name)};
    m_splitBy->setChoices(tr("Split by"), choices, m_sweep->splitBy);
    m_splitBy->setVisible(!m_sweep->settings.isEmpty());
    choices += ChoiceMenu::Choice{kAllSettings, tr("all settings")};
    m_groupBy->setChoices(tr("Group by"), choices, m_sweep->groupedBy);
    m_showSeeds->setText(tr("Draw each seed too"));
    m_showSeeds->setChecked(m_sweep->choices.showsSeeds);
    m_showSeeds->setEnabled(m_sweep->averagesSeeds());
    setTextOrHide(m_filter, filterSentence(*m_sweep));
    m_clear->setText(tr("Show all"));
    m_clear->setVisible(!m_filter->isHidden());
    m_legendRoom->setAccessibleName(tr("Legend"));
    m_legendRoom->setAccessibleDescription(mapped(m_sweep->keys, &Sweep::Key::label).join(", "_L1));
    update();
}

void SweepBar::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kKeyWidth = 22;
    constexpr int kGap = 14;
    if (!m_sweep)
        return;
    const Theme& theme = Theme::current();
    const QFont font = uiFont(TextSize::Small);
    const QFontMetrics metrics(font);
    const bool hasBands = m_sweep->averagesSeeds();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect room = m_legendRoom->geometry();
    const auto write = [&](const QString& text, const QColor& colour) {
        paintLine(painter, room, text, font, colour, Qt::AlignLeft, Qt::ElideMiddle);
        room.setLeft(room.left() + kGap);
    };
    if (!legendTitle().isEmpty())
        write(legendTitle(), theme.mutedText);
    for (qsizetype left = m_sweep->keys.size(); const Sweep::Key& key : m_sweep->keys) {
        const QString more = tr("and %1 more").arg(left--);
        const int needed = kKeyWidth + metrics.horizontalAdvance(key.label);
        if (needed + (left > 0 ? kGap + metrics.horizontalAdvance(more) : 0) > room.width()) {
            write(more, theme.mutedText);
            return;
        }
        QColor colour = theme.ofMember(key.colour);
        const QRectF swatch(room.left(), room.center().y() - 4, kKeyWidth - 6, 10);
        painter.fillRect(swatch.adjusted(0, 4, 0, -4), colour);
        colour.setAlphaF(hasBands ? 0.25F : 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(swatch, 2, 2);
        room.setLeft(room.left() + kKeyWidth);
        write(key.label, theme.text);
    }
    if (const QString hint = tr("Line: mean of the seeds. Band: their lowest to highest.");
        hasBands && metrics.horizontalAdvance(hint) < room.width())
        write(hint, theme.mutedText);
}

} // namespace tw
