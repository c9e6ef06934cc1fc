#include "analysis/scores.h"
#include "base/format.h"
#include "base/paths.h"
#include "run/tab.h"
#include "theme/box_layout.h"
#include "theme/table.h"

namespace tw {
namespace {

/// The scores of each data set, and the run's prediction files and profiler traces.
class ResultsTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(ResultsTab)

public:
    explicit ResultsTab(const TabContext& context);

protected:
    void retranslate() override;

private:
    void showScores(const Scores& scores);
    void showFiles(QStringList sets);
    /// The folder of the selected profiler trace, or else of the first. Empty if there is none.
    [[nodiscard]] QString traceFolder() const;

    Table* m_scores = new Table(u"scores"_s);
    Table* m_files = new Table(u"resultFiles"_s);
    QToolButton* m_openTraces = named("openTraces", makeLink());
    QLabel* m_empty = makePlaceholder();
};

ResultsTab::ResultsTab(const TabContext& context) {
    installLayout(this, {0, 0, 0, 4},
                  makeColumn(kUsualSpacing, {m_scores, m_files, {m_openTraces, 0, Qt::AlignLeft}, m_empty}));
    connect(m_openTraces, &QToolButton::clicked, this,
            [this, requests = context.requests] { emit requests->tensorBoardWanted(traceFolder()); });
}

/// Metrics are the rows, since there are usually more metrics than data sets.
void ResultsTab::showScores(const Scores& scores) {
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

void ResultsTab::showFiles(QStringList sets) {
    std::ranges::sort(sets, std::greater(), &QString::size);
    QList<QStringList> rows;
    for (const FileInfo& file : run()->resultFiles) {
        const auto set = std::ranges::find_if(sets, [&](const QString& name) {
            return name != "predict"_L1 && file.path.mid(run()->runDir.size()).contains(name);
        });
        rows += QStringList{isWithin(file.path, run()->runDir) ? file.path.mid(run()->runDir.size() + 1) : file.path,
                            isProfilerTrace(file.path) ? tr("profiler trace")
                            : set == sets.end()        ? tr("predictions")
                                                       : tr("predictions on %1").arg(*set),
                            formatClock(QDateTime::fromMSecsSinceEpoch(file.modifiedMs)), formatBytes(file.size)};
    }
    m_files->setContents({tr("File"), tr("Holds"), tr("Written"), tr("Size")}, rows, 2);
    m_files->setVisible(!rows.isEmpty());
    m_openTraces->setVisible(!traceFolder().isEmpty());
}

QString ResultsTab::traceFolder() const {
    const QList<FileInfo>& files = run()->resultFiles;
    if (const QString chosen = files.value(m_files->currentIndex().row()).path; isProfilerTrace(chosen))
        return parentOf(chosen);
    const auto first = std::ranges::find_if(files, isProfilerTrace, &FileInfo::path);
    return first == files.end() ? QString() : parentOf(first->path);
}

void ResultsTab::retranslate() {
    m_scores->setAccessibleName(tr("Scores"));
    m_files->setAccessibleName(tr("Files"));
    m_openTraces->setText(tr("Open the traces' folder in TensorBoard"));
    m_empty->setText(tr("No evaluation results yet. Scores, prediction files and profiler traces are listed here."));
    if (!run())
        return;
    const Scores scores = scoresOf(run()->curves, run()->results);
    showScores(scores);
    showFiles(scores.keys());
    m_empty->setVisible(m_scores->isHidden() && m_files->isHidden());
}

/// Each evaluation or prediction logs a `*runtime` tag beside its scores. The charts are enough for the scores of the
/// plain evaluation set.
bool hasResults(const RunDetail& run) {
    static const QStringList plain{u"train/train_runtime"_s, u"train_runtime"_s, u"eval/runtime"_s, u"eval_runtime"_s};
    return !run.resultFiles.isEmpty() || !run.results.isEmpty() ||
           std::any_of(run.curves.keyBegin(), run.curves.keyEnd(),
                       [](const QString& tag) { return tag.endsWith("runtime"_L1) && !plain.contains(tag); });
}

const bool registeredResultsTab = registerTab({.position = 80,
                                               .name = "results",
                                               .title = QT_TRANSLATE_NOOP("Tabs", "Results"),
                                               .make = makeTab<ResultsTab>,
                                               .hasContent = hasResults});

} // namespace
} // namespace tw
