#include "log/log_filter.h"

#include "theme/box_layout.h"

#include <QInputDialog>
#include <QMenu>

namespace tw {
namespace {

constexpr int kMostListedRanks = 16;
constexpr int kHighestRank = 999'999;

} // namespace

LogFilter::LogFilter(QWidget* parent) : Translated(parent) {
    m_problemsCommand->setCheckable(true);
    m_problemsCommand->setShortcut(Qt::CTRL | Qt::Key_E);
    installLayout(this, {}, makeRow(6, {m_lines, m_ranks}));
    m_allLines->setCheckable(true);
    m_lines->menu()->addActions({m_allLines, m_problemsCommand});
    connect(m_allLines, &QAction::triggered, this, [this] {
        setQuery({false, m_query.rank});
        m_allLines->setChecked(true); // Choosing it again would clear its tick.
    });
    connect(m_problemsCommand, &QAction::triggered, this, [this](bool isOn) { setQuery({isOn, m_query.rank}); });
    connect(m_ranks->menu(), &QMenu::aboutToShow, this, &LogFilter::listRanks);
    retranslate();
}

QList<QAction*> LogFilter::commands() const { return {m_problemsCommand, m_ranks->menu()->menuAction()}; }

void LogFilter::setQuery(const LogQuery& query) {
    if (std::exchange(m_query, query) == query)
        return;
    retranslate();
    emit changed();
}

void LogFilter::setHighestRank(std::optional<int> rank) {
    if (std::exchange(m_highestRank, rank) != rank)
        retranslate();
}

void LogFilter::listRanks() {
    QMenu* menu = m_ranks->menu();
    menu->clear();
    const auto add = [&](const QString& text, std::optional<int> rank) {
        QAction* choice = menu->addAction(text, this, [this, rank] { setQuery({m_query.onlyProblems, rank}); });
        choice->setCheckable(true);
        choice->setChecked(rank == m_query.rank);
    };
    add(tr("All ranks"), std::nullopt);
    for (int rank = 0; rank <= m_highestRank && rank < kMostListedRanks; ++rank)
        add(tr("Rank %1").arg(rank), rank);
    menu->addAction(tr("Another rank…"), this, &LogFilter::askForRank);
}

void LogFilter::askForRank() {
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(tr("One rank"));
    dialog->setLabelText(tr("Show only the lines that are marked with rank:"));
    dialog->setIntRange(0, kHighestRank);
    dialog->setIntValue(m_query.rank.value_or(m_highestRank.value_or(0)));
    connect(dialog, &QInputDialog::intValueSelected, this, [this](int rank) {
        setQuery({m_query.onlyProblems, rank});
    });
    openDialog(dialog);
}

void LogFilter::retranslate() {
    m_ranks->setText(m_query.rank ? tr("Rank %1").arg(*m_query.rank) : tr("All ranks"));
    m_ranks->setVisible(m_highestRank || m_query.rank);
    m_ranks->menu()->setTitle(tr("&Rank"));
    m_lines->setText(m_query.onlyProblems ? tr("Problems only") : tr("All lines"));
    m_allLines->setText(tr("All lines"));
    m_allLines->setChecked(!m_query.onlyProblems);
    m_problemsCommand->setText(tr("Problems &only"));
    m_problemsCommand->setChecked(m_query.onlyProblems);
}

} // namespace tw
