#pragma once

#include "analysis/compare/comparison.h"
#include "theme/controls.h"
#include "theme/table.h"

#include <QComboBox>

namespace tw {

/// The settings in which two runs of a comparison differ, side by side.
class DifferencePanel final : public Translated<> {
    Q_OBJECT
public:
    explicit DifferencePanel(QWidget* parent = nullptr);

    void setMembers(const QList<Member>& members, const QString& filter);

protected:
    void retranslate() override;

private:
    [[nodiscard]] static QString summaryOf(const Member& left, const Member& right, qsizetype differences);

    QList<Member> m_members;
    QString m_filter;
    std::array<QComboBox*, 2> m_sides{new QComboBox, new QComboBox};
    QLabel* m_versus = makeLabel(Tone::Muted);
    QLabel* m_count = named("differenceSummary", makeParagraph(Tone::Muted));
    Table* m_table = new Table(u"differences"_s);
};

} // namespace tw
