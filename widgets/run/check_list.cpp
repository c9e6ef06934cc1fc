#include "run/check_list.h"

#include "base/encoding.h"
#include "theme/controls.h"
#include "theme/verdict_mark.h"

#include <QGridLayout>

#include <array>

namespace tw {

CheckList::CheckList() : m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(6);
    m_grid->setColumnStretch(2, 1);
}

void CheckList::setChecks(const QList<VerdictCheck>& checks) {
    constexpr int kSignSide = 14;
    while (m_rows.size() > checks.size()) {
        const Row row = m_rows.takeLast();
        qDeleteAll(QList{row.sign, row.subject, row.result});
    }
    for (int index = 0; const VerdictCheck& check : checks) {
        if (index == m_rows.size()) {
            const Row& row = m_rows.emplaceBack(Row{makeLabel(), makeLabel(), makeMessage()});
            for (int column = 0; QLabel * label : {row.sign, row.subject, row.result}) {
                label->setAlignment(Qt::AlignTop);
                m_grid->addWidget(label, index, column++);
            }
            row.sign->setContentsMargins(0, qMax(0, fontMetrics().height() - kSignSide) / 2, 0,
                                         0); // Beside the first line.
        }
        const Row& row = m_rows[index++];
        // In the order of VerdictCheck::Outcome.
        const auto [mark, word] =
            std::array{std::pair(Verdict::Finished, tr("Passed")), std::pair(Verdict::AtRisk, tr("Found a problem")),
                       std::pair(Verdict::TooEarly, tr("Not checked"))}[check.outcome];
        row.sign->setPixmap(verdictIcon(mark).pixmap(kSignSide));
        row.sign->setAccessibleName(word);
        row.sign->setToolTip(word);
        row.subject->setText(check.subject);
        row.result->setText(withoutControls(check.result));
        if (const bool isMuted = check.outcome == VerdictCheck::NotChecked;
            isMuted != (row.result->property("tone") == u"muted"_s))
            setTone(row.result, isMuted ? Tone::Muted : Tone::Normal);
    }
}

} // namespace tw
