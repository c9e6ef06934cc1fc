#include "jobs/run_list_model.h"

#include "analysis/compare/sweep.h"
#include "analysis/projects.h"
#include "analysis/verdicts.h"
#include "base/format.h"
#include "jobs/run_wording.h"
#include "theme/controls.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Arranging looks at every run, so a burst of arrivals shares one pass.
constexpr int kListArrangeDelayMs = 50;
constexpr int kListHoldMs = 1500;

} // namespace

RunListModel::RunListModel(const Engine* engine, QObject* parent) : KeyedListModel(parent), m_engine(engine) {
    m_arranging.setSingleShot(true);
    connect(&m_arranging, &QTimer::timeout, this, &RunListModel::arrange);
    connect(engine, &Engine::runChanged, this, &RunListModel::setRun);
    connect(engine, &Engine::runRemoved, this, [this](const RunId& id) {
        m_places.remove(id);
        arrangeSoon();
    });
}

void RunListModel::setRun(const RunId& id, const SummaryPtr& run) {
    Place& known = m_places[id];
    // A start that is only estimated may grow with the run, and the row must not wander with it.
    const bool keepsStart = known.startedMs > 0 && (run->startedMs == 0 || known.startedMs < run->startedMs);
    const Place place{id,
                      run->project,
                      run->sweep.isEmpty() ? QString() : QStringList{{}, id.host, run->project, run->sweep}.join(u'\n'),
                      keepsStart ? known.startedMs : run->startedMs,
                      !noteLineOf(*run).isEmpty(),
                      matches(*run)};
    if (std::exchange(known, place) != place)
        arrangeSoon();
    repaintRow(id.text());
    repaintRow(place.sweepKey);
}

bool RunListModel::matches(const RunSummary& run) const {
    if (m_words.isEmpty())
        return true;
    const Verdict verdict = verdictOf(run);
    const QString text = QStringList{run.name,
                                     run.alias,
                                     noteLineOf(run),
                                     run.project,
                                     run.runDir,
                                     run.hostName,
                                     run.job ? run.job->id : QString(),
                                     run.taskType,
                                     run.model,
                                     stateName(run.state()),
                                     stateText(run.state()),
                                     verdict.name(),
                                     verdict.word()}
                             .join(u'\n');
    return std::ranges::all_of(m_words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

void RunListModel::setSearch(const QString& text) {
    m_words = text.simplified().split(u' ', Qt::SkipEmptyParts);
    for (Place& place : m_places)
        place.isMatch = matches(*m_engine->snapshot(place.id));
    m_isStale = true;
    arrange();
}

void RunListModel::setOpen(const RunListRow& row, bool isOpen) {
    const bool isProject = row.kind == RunListRow::Project;
    QSet<QString>& exceptions = isProject ? m_foldedProjects : m_openSweeps;
    const QString name = isProject ? row.title : row.key;
    if (isOpen == isProject)
        exceptions.remove(name);
    else
        exceptions.insert(name);
    m_isStale = true;
    arrange();
}

void RunListModel::reveal(const RunId& id) {
    if (m_places.contains(id) && !indexOfKey(id.text()).isValid()) {
        m_foldedProjects.remove(m_places[id].project);
        m_openSweeps.insert(m_places[id].sweepKey);
        m_isStale = true;
    }
    arrange();
}

QStringList RunListModel::foldedProjects() const {
    QStringList projects = m_foldedProjects.values();
    projects.sort();
    return projects;
}

void RunListModel::setFoldedProjects(const QStringList& projects) {
    m_foldedProjects = {projects.begin(), projects.end()};
    arrangeSoon();
}

void RunListModel::holdBriefly() { m_arranging.start(kListHoldMs); }

void RunListModel::arrangeSoon() {
    m_isStale = true;
    if (!m_arranging.isActive())
        m_arranging.start(qMin(int(m_places.size()), kListArrangeDelayMs)); // A short list is cheap to arrange.
}

QList<RunListModel::Place> RunListModel::sortedMatches() const {
    QList<Place> places = m_places.values();
    places.removeIf([](const Place& place) { return !place.isMatch; });
    std::ranges::sort(places, [](const Place& one, const Place& other) {
        if (one.project == other.project)
            return std::tie(other.startedMs, other.id) < std::tie(one.startedMs, one.id);
        const int order = one.project.compare(other.project, Qt::CaseInsensitive);
        return order == 0 ? one.project < other.project : order < 0;
    });
    return places;
}

void RunListModel::arrange() {
    if (!std::exchange(m_isStale, false))
        return;
    const QList<Place> places = sortedMatches();
    QList<RunListRow> wanted;
    for (auto first = places.begin(); first != places.end();) {
        const auto end =
            std::find_if(first, places.end(), [&](const Place& place) { return place.project != first->project; });
        wanted += rowsOfProject({first, end});
        first = end;
    }
    emit aboutToArrange();
    setRows(wanted);
    emit arranged();
}

QList<RunListRow> RunListModel::rowsOfProject(const QList<Place>& places) const {
    const QString& project = places.first().project;
    const bool isSearching = !m_words.isEmpty();
    RunListRow heading{
        u'\r' + project, RunListRow::Project, {}, project, isSearching || !m_foldedProjects.contains(project)};
    QHash<QString, RunIds> sweeps;
    for (const Place& place : places) {
        heading.ids += place.id;
        if (!place.sweepKey.isEmpty())
            sweeps[place.sweepKey] += place.id;
    }
    QList<RunListRow> listed{heading};
    if (!heading.isOpen)
        return listed;
    const auto rowOfRun = [this](const RunId& id, bool isInSweep) {
        return RunListRow{.key = id.text(), .ids = {id}, .isInSweep = isInSweep, .hasSecondLine = m_places[id].hasNote};
    };
    for (const Place& place : places) {
        const RunIds members = sweeps.value(place.sweepKey);
        if (members.size() < kLeastSweepRuns) {
            listed += rowOfRun(place.id, false);
        } else if (place.id ==
                   members.last()) { // A sweep stands where its first run does, so later ones do not move it.
            RunListRow sweep{.key = place.sweepKey, .kind = RunListRow::Sweep, .ids = members, .hasSecondLine = true};
            sweep.title = sweepNameOf(runsOf(sweep));
            sweep.isOpen = isSearching || m_openSweeps.contains(sweep.key);
            listed += sweep;
            for (const RunId& id : sweep.isOpen ? members : RunIds())
                listed += rowOfRun(id, true);
        }
    }
    return listed;
}

RunIds RunListModel::listedIds() const {
    RunIds ids;
    std::ranges::transform(sortedMatches(), std::back_inserter(ids), &Place::id);
    return ids;
}

QList<SummaryPtr> RunListModel::runsOf(const RunListRow& row) const {
    QList<SummaryPtr> runs;
    for (const RunId& id : row.ids) {
        if (const SummaryPtr run = m_engine->snapshot(id))
            runs += run;
    }
    return runs;
}

QString RunListModel::secondLineOf(const RunListRow& row) const {
    const QList<SummaryPtr> runs = runsOf(row);
    if (row.kind == RunListRow::Run)
        return runs.isEmpty() ? QString() : noteLineOf(*runs.first());
    int live = 0;
    std::optional<double> best;
    for (const SummaryPtr& run : runs) {
        live += isLive(run->state()) ? 1 : 0;
        if (run->bestEvalLoss && (!best || *run->bestEvalLoss < *best))
            best = run->bestEvalLoss;
    }
    return joinedByDots(
        {tr("%n run(s)", nullptr, int(row.ids.size())), live > 0 ? tr("%1 running").arg(live)
                                                        : best   ? tr("best eval %1").arg(formatSteady(*best))
                                                                 : QString()});
}

void RunListModel::setColours(const QMap<RunId, int>& colours) {
    if (std::exchange(m_colours, colours) != colours && rowCount() > 0)
        emit dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
}

void RunListModel::learnSettings(const Sweep& sweep) {
    constexpr qsizetype kMostValues = 3;
    static const QRegularExpression numbered(uR"((^|/)(v|version|run|trial|exp)?[-_]?\d[-_\d]*$)"_s);
    const QList<Member>& members = sweep.comparison.members;
    const QString key = m_places.value(members.first().id).sweepKey;
    if (key.isEmpty() || std::ranges::count(m_places, key, &Place::sweepKey) != members.size() ||
        std::ranges::any_of(members, [&](const Member& member) {
            return m_places.value(member.id).sweepKey != key || !member.run->name.contains(numbered);
        }))
        return;
    for (qsizetype member = 0; member < members.size(); ++member) {
        QStringList values;
        for (const SweepSetting& setting : sweep.settings) {
            if (!setting.isImplied && values.size() < kMostValues)
                values += setting.textOf(member);
        }
        const RunId& id = members[member].id;
        if (const QString text = joinedByDots(values); std::exchange(m_settingValues[id], text) != text)
            repaintRow(id.text());
    }
}

QString RunListModel::asideOf(const RunListRow& row) const {
    if (row.kind == RunListRow::Project)
        return row.isOpen ? QString() : tr("%n run(s)", nullptr, int(row.ids.size()));
    const QString values = row.isInSweep ? m_settingValues.value(row.ids.first()) : QString();
    return values.isEmpty() ? shortDate(m_places.value(row.ids.last()).startedMs) : values;
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole))
        return {};
    const RunListRow& row = rows()[index.row()];
    if (row.kind != RunListRow::Run) {
        const QString title = row.title.isEmpty() ? tr("Other runs") : row.title;
        if (role == Qt::DisplayRole)
            return title;
        return role == Qt::ToolTipRole ? plainToolTip(title + u'\n' + secondLineOf(row))
                                       : joinedByDots({row.isOpen ? tr("Unfolded") : tr("Folded"), secondLineOf(row)});
    }
    const SummaryPtr run = m_engine->snapshot(row.ids.first());
    if (!run)
        return {};
    return role == Qt::DisplayRole   ? run->shownName()
           : role == Qt::ToolTipRole ? plainToolTip(fullDescriptionOf(*run))
                                     : joinedByDots({verdictOf(*run).line(), noteLineOf(*run)});
}

Qt::ItemFlags RunListModel::flags(const QModelIndex& index) const {
    const bool isProject = index.isValid() && rows()[index.row()].kind == RunListRow::Project;
    return isProject ? Qt::ItemIsEnabled : KeyedListModel::flags(index);
}

} // namespace tw
