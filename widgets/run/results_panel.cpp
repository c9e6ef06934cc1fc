#include "run/results_panel.h"

#include "analysis/scores.h"
#include "base/format.h"
#include "base/paths.h"

#include <QBoxLayout>
#include <QLocale>

namespace tw {

ResultsPanel::ResultsPanel(QWidget* parent) : Translated(parent) {
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setWordWrap(true);
    m_openTraces->setObjectName(u"openTraces"_s);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 4);
    for (Table* table : {m_scores, m_files}) {
        table->setMinimumHeight(1);
        layout->addWidget(table);
    }
    layout->addWidget(m_openTraces, 0, Qt::AlignLeft);
    layout->addWidget(m_empty);
    connect(m_openTraces, &QToolButton::clicked, this, [this] { emit tensorBoardWanted(traceFolder()); });
}

void ResultsPanel::setRun(const SnapshotPtr& run) {
    m_run = run;
    retranslate();
}

/// A row a metric: there are usually more of them than of data sets.
void ResultsPanel::showScores() {
    const Scores scores = scoresOf(m_run->curves, m_run->results);
    QStringList metrics;
    for (const auto& set : scores)
        metrics += set.keys();
    metrics.sort();
    metrics.removeDuplicates();
    QList<QStringList> rows;
    for (const QString& metric : std::as_const(metrics)) {
        QStringList& row = rows.emplaceBack(metric);
        for (const auto& set : scores) {
            const Score score = set.value(metric);
            const QString latest = set.contains(metric) ? formatValue(score.latest, 4) : u"—"_s;
            row += score.best ? tr("%1 (best %2)").arg(latest, formatValue(*score.best, 4)) : latest;
        }
    }
    m_scores->setContents(QStringList{tr("Metric")} + scores.keys(), rows);
    m_scores->setVisible(!rows.isEmpty());
}

void ResultsPanel::showFiles() {
    QStringList sets = scoresOf(m_run->curves, m_run->results).keys();
    std::ranges::sort(sets, std::greater(), &QString::size);
    QList<QStringList> rows;
    for (const FileInfo& file : m_run->resultFiles) {
        const auto set = std::ranges::find_if(sets, [&](const QString& name) {
            return name != "predict"_L1 && file.path.mid(m_run->runDir.size()).contains(name);
        });
        rows += QStringList{isWithin(file.path, m_run->runDir) ? file.path.mid(m_run->runDir.size() + 1) : file.path,
                            isProfilerTrace(file.path) ? tr("profiler trace")
                            : set == sets.end()        ? tr("predictions")
                                                       : tr("predictions on %1").arg(*set),
                            formatClock(QDateTime::fromMSecsSinceEpoch(file.modifiedMs)), formatBytes(file.size)};
    }
    m_files->setContents({tr("File"), tr("Holds"), tr("Written"), tr("Size")}, rows, 2);
    m_files->setVisible(!rows.isEmpty());
    m_openTraces->setVisible(!traceFolder().isEmpty());
}

QString ResultsPanel::traceFolder() const {
    const QList<FileInfo>& files = m_run->resultFiles;
    if (const QString chosen = files.value(m_files->currentIndex().row()).path; isProfilerTrace(chosen))
        return parentOf(chosen);
    const auto first = std::ranges::find_if(files, isProfilerTrace, &FileInfo::path);
    return first == files.end() ? QString() : parentOf(first->path);
}

void ResultsPanel::retranslate() {
    m_scores->setAccessibleName(tr("Scores"));
    m_files->setAccessibleName(tr("Files"));
    m_openTraces->setText(tr("Open the traces' folder in TensorBoard"));
    m_empty->setText(tr("No evaluation results yet. Scores, prediction files and profiler traces are listed here."));
    if (!m_run)
        return;
    showScores();
    showFiles();
    m_empty->setVisible(m_scores->isHidden() && m_files->isHidden());
}

} // namespace tw
