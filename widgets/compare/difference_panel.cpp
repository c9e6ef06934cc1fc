#include "compare/difference_panel.h"

#include "base/encoding.h"
#include "theme/box_layout.h"

namespace tw {

DifferencePanel::DifferencePanel(QWidget* parent) : Translated(parent) {
    auto* top = makeRow(kUsualSpacing, {m_sides[0], m_versus, m_sides[1], stretchItem(1)});
    installLayout(this, {0, 0, 0, 4}, makeColumn(kUsualSpacing, {top, m_count, {m_table, 1}}));
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QComboBox* side : m_sides) {
        side->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        side->setMinimumWidth(16 * fontMetrics().horizontalAdvance(u'0'));
        connect(side, &QComboBox::activated, this, &DifferencePanel::retranslate);
    }
}

void DifferencePanel::setMembers(const QList<Member>& members, const QString& filter) {
    const auto identity = [](const Member& member) { return std::pair(member.id, member.name); };
    const bool isSame = std::ranges::equal(members, m_members, {}, identity, identity);
    const bool keepsPair = std::ranges::all_of(m_sides, [&](const QComboBox* side) {
        return std::ranges::any_of(members,
                                   [&](const Member& member) { return member.id.text() == side->currentData(); });
    });
    for (int usual = 0; QComboBox * side : m_sides) {
        if (const QVariant chosen = side->currentData(); !isSame && !members.isEmpty()) {
            side->clear();
            for (const Member& member : members)
                side->addItem(withoutControls(member.name), member.id.text());
            side->setCurrentIndex(keepsPair ? side->findData(chosen) : qMin(usual, side->count() - 1));
        }
        ++usual;
    }
    m_members = members;
    m_filter = filter.trimmed();
    retranslate();
}

QString DifferencePanel::summaryOf(const Member& left, const Member& right, qsizetype differences) {
    if (!left.run->isLoaded() || !right.run->isLoaded())
        return tr("The settings have not been read yet.");
    QStringList sentences = unknownSettingsOf({left, right});
    if (differences > 0)
        sentences.prepend(tr("Settings that differ: %1").arg(differences));
    if (!sentences.isEmpty())
        return sentences.join(u" · "_s);
    return left.run->trainer == right.run->trainer
               ? tr("No setting differs, but for paths, ports and times.")
               : tr("The trainers differ, and only the settings that both have can be compared.");
}

void DifferencePanel::retranslate() {
    if (m_members.isEmpty())
        return;
    const Member left = m_members.value(m_sides[0]->currentIndex(), m_members.first());
    const Member right = m_members.value(m_sides[1]->currentIndex(), m_members.first());
    const QList<Difference> differences = differencesOf({left.run, right.run});
    QList<QStringList> rows;
    for (const Difference& difference : differences) {
        QStringList row{difference.name};
        for (const QVariant& value : difference.values)
            row += value.isNull()                        ? u"—"_s
                   : value.typeId() == QMetaType::Double ? settingText(value)
                                                         : Argument{{}, value}.valueText().left(120);
        if (!row.filter(m_filter, Qt::CaseInsensitive).isEmpty())
            rows += row;
    }
    m_versus->setText(tr("against"));
    m_sides[0]->setAccessibleName(tr("First run"));
    m_sides[1]->setAccessibleName(tr("Second run"));
    m_count->setText(summaryOf(left, right, differences.size()));
    m_table->setAccessibleName(tr("Differences"));
    m_table->setContents({tr("Setting"), left.name, right.name}, rows, 3);
}

} // namespace tw
