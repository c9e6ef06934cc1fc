#include "shell/exporter.h"

#include "analysis/formulas/own_plots.h"
#include "analysis/html/html_report.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "plots/chart_export.h"

#include <QAction>
#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QRegularExpression>
#include <QStandardPaths>

namespace tw {
namespace {

QString fileNameFor(const QString& title) {
    return maskSecrets(title).replace(QRegularExpression(uR"(\W+)"_s, QRegularExpression::UseUnicodePropertiesOption),
                                      u"-"_s);
}

} // namespace

Exporter::Exporter(const WindowParts& parts) : QObject(parts.window), m_page(parts.page), m_messages(parts.messages) {
    const Actions& actions = *parts.actions;
    connect(m_page->tabs()->viewState(), &PlotViewState::exportWanted, this,
            [this](const Plot& plot, bool toClipboard) { exportCharts({plot}, toClipboard); });
    connect(actions.exportCharts, &QAction::triggered, this,
            [this] { exportCharts(m_page->tabs()->pagePlots(), false); });
    connect(actions.copyCharts, &QAction::triggered, this, [this] { exportCharts(m_page->tabs()->pagePlots(), true); });
    connect(actions.exportData, &QAction::triggered, this, [this] {
        askToExport(u"points"_s, {u"csv"_s, u"json"_s}, [this](const QString& suffix) {
            return [runs = m_page->plotted(), charts = m_page->tabs()->viewState()->style().charts,
                    suffix](const Sink& sink) {
                (suffix == "json"_L1 ? writePointsJson : writePointsCsv)(sink,
                                                                         computeOwnPlots(runs, charts).runs.members());
            };
        });
    });
    connect(actions.exportPage, &QAction::triggered, this, &Exporter::exportPage);
    connect(actions.exportTable, &QAction::triggered, this, [this] {
        askToExport(u"comparison"_s, {u"csv"_s}, [this](const QString& /*suffix*/) {
            return [sheet = m_page->sheet()->shownSheet()](const Sink& sink) { sink(sheet.csv()); };
        });
    });
}

void Exporter::exportPage() {
    const DetailPtr& run = m_page->plotted().single();
    askToExport(run ? fileNameFor(run->shownName()) : u"comparison"_s, {u"html"_s}, [this](const QString& /*suffix*/) {
        const PlotViewState* viewState = m_page->tabs()->viewState();
        return [runs = m_page->plotted(), charts = viewState->style().charts,
                pins = viewState->pins()](const Sink& sink) { sink(view(htmlReportOf(runs, charts, pins))); };
    });
}

void Exporter::exportCharts(const QList<Plot>& plots, bool toClipboard) {
    if (plots.isEmpty())
        return;
    const ChartExport sheet(plots, m_page->tabs()->pageRuns(), *m_page->tabs()->viewState());
    if (plots.size() > ChartExport::kMostCharts)
        m_messages->showNote(tr("The picture has only the first %1 charts. Use the filter to choose others.")
                                 .arg(ChartExport::kMostCharts));
    if (toClipboard) {
        QApplication::clipboard()->setImage(sheet.image());
        return;
    }
    const QString name = plots.size() == 1 ? fileNameFor(plots.first().displayTitle()) : u"charts"_s;
    askToExport(name, {u"png"_s, u"svg"_s}, [sheet](const QString& suffix) -> Fill {
        if (suffix == "svg"_L1)
            return [svg = sheet.svg()](const Sink& sink) { sink(view(svg)); };
        return [image = sheet.image()](const Sink& sink) {
            QBuffer png;
            image.save(&png, "PNG");
            sink(view(png.data()));
        };
    });
}

void Exporter::askToExport(const QString& name, const QStringList& suffixes,
                           const std::function<Fill(const QString& suffix)>& makeFill) {
    if (!m_page->plotted().isLoaded()) {
        m_messages->showNote(tr("Not all points have been read yet. Export again in a moment."));
        return;
    }
    QStringList filters;
    for (const QString& suffix : suffixes)
        filters += u"%1 (*.%2)"_s.arg(suffix.toUpper(), suffix);
    auto* dialog = new QFileDialog(
        m_page->window(), tr("Export"),
        m_folder.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) : m_folder);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixes.first());
    dialog->selectFile(name);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=](const QString& filter) { dialog->setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    connect(dialog, &QFileDialog::fileSelected, this, [this, dialog, suffixes, makeFill](const QString& path) {
        const QString typed = path.section(u'.', -1).toLower();
        m_folder = parentOf(path);
        const QString suffix = suffixes.contains(typed) ? typed : dialog->defaultSuffix();
        executor().submit(
            this, [path, suffix, fill = makeFill(suffix)] { return saveExport(path, suffix == "csv"_L1, fill); },
            [this, path](const std::optional<Problem>& problem) {
                if (problem)
                    m_messages->showProblem(*problem);
                else
                    m_messages->showNote(tr("Exported to %1").arg(shownPath(path)));
            },
            Executor::Essential);
    });
    openDialog(dialog);
}

} // namespace tw
