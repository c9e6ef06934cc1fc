#include "settings/history_page.h"

#include "base/executor.h"
#include "base/format.h"
#include "base/paths.h"
#include "theme/box_layout.h"

#include <QMessageBox>

namespace tw {

HistoryPage::HistoryPage(HistoryStore store) : m_store(std::move(store)) {
    m_limit->setRange(HistoryStore::kLeastLimitMiB, HistoryStore::kMostLimitMiB);
    m_limit->setSuffix(u" MiB"_s);
    m_limit->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_limit->setAccessibleName(tr("Size limit"));
    m_limit->setEnabled(false);
    m_clear->setText(tr("Clear the history…"));
    m_clear->setAutoDefault(false);
    connect(m_clear, &QPushButton::clicked, this, [this] {
        auto* question = new QMessageBox(
            QMessageBox::NoIcon, tr("Clear the history"),
            tr("Delete all recorded figures and all copies of remote runs? Your names and notes, and the runs' own files, stay."),
            QMessageBox::Cancel, this);
        connect(named("confirmClear", question->addButton(tr("Clear"), QMessageBox::DestructiveRole)),
                &QPushButton::clicked, this, [this] { measure(true); });
        openDialog(question);
    });
    installLayout(
        this, {0, 4, 0, 0},
        makeColumn(
            8,
            {makeParagraph(
                 Tone::Normal,
                 tr("Trainwatch records what your jobs use: GPU load, memory and power, the processor and host memory. It also keeps a copy of your remote runs. Only you can read them.")),
             spacingItem(8),
             makeRow(16, {makeLabel(Tone::Normal, tr("Size limit")), m_limit, stretchItem(1)}),
             makeParagraph(Tone::Muted, tr("At the limit, old samples are thinned. Their peaks are kept.")),
             spacingItem(8),
             m_size,
             {m_clear, 0, Qt::AlignLeft},
             stretchItem(1)}));
    measure(false);
}

void HistoryPage::measure(bool clears) {
    executor().submit(
        this,
        [store = m_store, clears] {
            const std::optional<Problem> problem = clears ? store.clear() : std::nullopt;
            return std::tuple(problem, store.bytes(), store.limitBytes());
        },
        [this](const std::tuple<std::optional<Problem>, qint64, qint64>& state) {
            const auto& [problem, bytes, limit] = state;
            m_size->setText(
                problem      ? describe(*problem)
                : bytes == 0 ? tr("The history is empty.")
                             : tr("The history takes %1 in %2.").arg(formatBytes(bytes), shownPath(m_store.folder())));
            setTone(m_size, problem ? Tone::Danger : Tone::Normal);
            m_clear->setEnabled(bytes > 0);
            m_limit->setEnabled(true);
            if (m_storedLimit == 0)
                m_limit->setValue(m_storedLimit = int(limit / kMiB));
        },
        clears ? Executor::Essential : Executor::Ordinary);
}

void HistoryPage::save(QObject* receiver, const std::function<void(const Problem&)>& tell) const {
    if (m_storedLimit == 0 || m_limit->value() == m_storedLimit)
        return;
    executor().submit(
        receiver, [store = m_store, limit = m_limit->value()] { return store.setLimit(limit); },
        [tell](const std::optional<Problem>& problem) {
            if (problem)
                tell(*problem);
        },
        Executor::Essential);
}

} // namespace tw
