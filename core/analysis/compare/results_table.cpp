#include "analysis/compare/results_table.h"

#include "analysis/verdicts.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/json.h"

#include <QCoreApplication>

#include <cmath>
#include <numeric>

namespace tw {
namespace {

class ResultsMaker {
    Q_DECLARE_TR_FUNCTIONS(ResultsMaker)
    using Cell = ResultsTable::Cell;
    using Members = QList<qsizetype>;

public:
    ResultsMaker(const Sweep& sweep, const ScoreSheet& sheet, RunId baseline)
        : m_sweep(sweep), m_sheet(sheet), m_baseline(std::move(baseline)) {}

    ResultsTable make() {
        addRows();
        addNames();
        addSettings();
        if (m_sweep.averagesSeeds())
            add({u"seeds"_s, tr("Seeds"), true},
                [this](const Members& members, bool isSeed) { return isSeed ? Cell() : seedsCell(members); });
        if (const qsizetype result = sheetColumn(m_sweep.result.role + "_best"_L1); result >= 0) {
            m_table.resultKey = m_sheet.columns[result].key;
            addSheetColumn(result);
            addDistanceFromLeader(result);
        }
        for (qsizetype column = 0; column < m_sheet.columns.size(); ++column) {
            const ScoreSheet::Column& own = m_sheet.columns[column];
            const bool isStepOfValue = own.kind == ScoreSheet::Column::Count && own.key != "step"_L1;
            if (own.kind != ScoreSheet::Column::Setting && !isStepOfValue && own.key != "name"_L1 &&
                own.key != m_table.resultKey)
                addSheetColumn(column);
        }
        return m_table;
    }

private:
    void addRows() {
        QMap<qsizetype, ResultsTable::Group> lines;
        for (qsizetype member = 0; member < m_sweep.runs.size(); ++member) {
            const Sweep::Run& run = m_sweep.runs[member];
            if (!run.passesFilter)
                continue;
            ResultsTable::Group& row = lines[run.line];
            row.members += member;
            const bool isAveraged = m_sweep.averagesSeeds() && m_sweep.result.groups[run.group].members.size() > 1;
            row.isWinner = isAveraged && m_sweep.result.winner() == run.group;
            if (isAveraged)
                row.seeds += ResultsTable::Row{{member}};
        }
        m_table.rows = lines.values();
    }

    /// `cellOf` takes a row's members, and whether the row is a seed's under its group.
    void add(const ResultsTable::Column& column, const std::function<Cell(const Members&, bool)>& cellOf) {
        m_table.columns += column;
        for (ResultsTable::Group& row : m_table.rows) {
            row.cells += cellOf(row.members, false);
            for (ResultsTable::Row& seed : row.seeds)
                seed.cells += cellOf(seed.members, true);
        }
    }

    [[nodiscard]] qsizetype sheetColumn(const QString& key) const {
        const auto found = std::ranges::find_if(m_sheet.columns, [&](const ScoreSheet::Column& column) {
            return column.key == key && column.kind != ScoreSheet::Column::Setting;
        });
        return found == m_sheet.columns.end() ? -1 : found - m_sheet.columns.begin();
    }

    /// The setting whose values name the rows. Null if the runs' names do.
    [[nodiscard]] const SweepSetting* namingSetting() const {
        const SweepSetting* grouping = m_sweep.setting(m_sweep.groupedBy);
        if (m_sweep.groupedBy == kAllSettings && m_sweep.averagesSeeds())
            return m_sweep.variedSettings().value(0);
        return grouping && !grouping->isSeed ? grouping : nullptr;
    }

    [[nodiscard]] Cell runCell(qsizetype member, bool isSeed) const {
        const Member& own = m_sweep.comparison.members[member];
        const Sweep::Run& run = m_sweep.runs[member];
        const QString name = isSeed ? m_sweep.seedLabel(member) : withoutControls(own.name);
        Cell cell{name, name, {}, own.run->name + u'\n' + own.id.text(), isSeed ? Cell::Muted : Cell::Plain};
        if (own.id == m_baseline) {
            cell.note = tr("baseline");
        } else if (run.hasDiverged) {
            const std::optional<qint64> step = ruinOf(*own.run)->step;
            cell.note = step ? tr("diverged at step %1").arg(formatCount(*step)) : tr("diverged");
            cell.noteStyle = Cell::Danger;
        } else if (m_sweep.result.groups[run.group].cutShort.contains(member)) {
            cell.note = tr("ended at step %1").arg(formatCount(own.run->step.value_or(0)));
            cell.noteStyle = Cell::Warning;
        } else if (run.best && isSeed && m_sweep.bestRun() == member) {
            cell.note = tr("best run, at step %1").arg(formatCount(run.best->step));
            cell.noteStyle = Cell::Accent;
        }
        return cell;
    }

    void addNames() {
        const SweepSetting* naming = namingSetting();
        add({naming ? naming->name : u"name"_s, naming ? settingWords(naming->name, true) : tr("Run"), true, true},
            [&](const Members& members, bool isSeed) {
                const qsizetype member = members.first();
                const SeedGroup& group = m_sweep.result.groups[m_sweep.runs[member].group];
                const bool isOneRun = isSeed || group.members.size() == 1 || !m_sweep.averagesSeeds();
                Cell cell = isOneRun ? runCell(member, isSeed) : Cell{m_sweep.lineLabel(member), member};
                if (naming && !isSeed) {
                    if (isOneRun && cell.note.isEmpty())
                        cell.note = withoutControls(m_sweep.comparison.members[member].run->alias);
                    cell.text = naming->textOf(member);
                    cell.order = naming->valueOf[member];
                }
                if (!isOneRun && m_sweep.result.winner() == m_sweep.runs[member].group) {
                    cell.note = tr("Winner");
                    cell.noteStyle = Cell::Accent;
                }
                return cell;
            });
    }

    void addSettings() {
        constexpr qsizetype kUsualSettings = 3;
        const SweepSetting* naming = namingSetting();
        const auto usual = m_sweep.variedSettings().mid(0, kUsualSettings);
        for (const SweepSetting& setting : m_sweep.settings) {
            if (&setting == naming || (setting.isSeed && m_sweep.averagesSeeds()))
                continue;
            add({setting.name, settingWords(setting.name, true), usual.contains(&setting)},
                [&](const Members& members, bool isSeed) {
                    constexpr qsizetype kLongest = 28;
                    const QString& text = setting.textOf(members.first());
                    return isSeed ? Cell()
                                  : Cell{text.size() > kLongest ? QString(u'…' + text.right(kLongest)) : text,
                                         setting.valueOf[members.first()],
                                         {},
                                         text};
                });
        }
    }

    [[nodiscard]] Cell seedsCell(const Members& members) const {
        const SeedGroup& group = m_sweep.result.groups[m_sweep.runs[members.first()].group];
        const auto sound =
            std::ranges::count_if(members, [this](qsizetype member) { return m_sweep.isAveraged(member); });
        if (sound == group.members.size())
            return {formatCount(sound), qint64(sound)};
        const bool hasUnsound = sound < members.size();
        return {tr("%1 of %2").arg(sound).arg(group.members.size()),
                qint64(sound),
                {},
                hasUnsound ? tr("Runs that diverged or ended early are left out of the means.")
                           : tr("The others are filtered out."),
                hasUnsound ? Cell::Warning : Cell::Plain};
    }

    /// The members' numbers in a column of the sheet.
    [[nodiscard]] QList<double> numbersOf(const Members& members, qsizetype column, bool takesDiverged) const {
        QList<double> numbers;
        for (const qsizetype member : members) {
            const bool counts = members.size() == 1 ? !m_sweep.runs[member].hasDiverged : m_sweep.isAveraged(member);
            if (const QVariant& value = m_sheet.rows[member][column]; isNumber(value) && (takesDiverged || counts))
                numbers += value.toDouble();
        }
        return numbers;
    }

    [[nodiscard]] static double sumOf(const QList<double>& numbers) {
        return std::accumulate(numbers.begin(), numbers.end(), 0.0);
    }

    [[nodiscard]] QString signedText(double change, const QString& role) const {
        return (change > 0 ? u"+"_s : QString()) + m_sweep.valueText(change, role);
    }

    [[nodiscard]] Cell resultCell(const Members& members, qsizetype column) const {
        const ScoreSheet::Column& own = m_sheet.columns[column];
        const bool isRanked = own.key == m_table.resultKey;
        const QList<double> numbers = numbersOf(members, column, members.size() == 1 && own.key.endsWith("_last"_L1));
        if (numbers.isEmpty())
            return {.text = u"—"_s, .style = Cell::Muted};
        const auto text = [&](double value) { return m_sweep.valueText(value, own.role); };
        const double mean = sumOf(numbers) / double(numbers.size());
        Cell cell{own.kind == ScoreSheet::Column::Change ? signedText(mean, own.role) : text(mean),
                  std::isnan(mean) ? QVariant() : mean};
        if (numbers.size() > 1 && std::isfinite(mean)) {
            const auto [low, high] = std::ranges::minmax(numbers);
            cell.note = isRanked ? QString(u'±' + text((high - low) / 2)) : QString();
            cell.toolTip = tr("The mean of %1 seeds, which lie from %2 to %3")
                               .arg(formatCount(numbers.size()), text(low), text(high));
        } else if (const qsizetype step = sheetColumn(own.key + "_step"_L1); step >= 0 && members.size() == 1) {
            cell.toolTip = tr("At step %1").arg(m_sheet.text(members.first(), step));
        }
        return cell;
    }

    /// A group's duration and GPU hours are the sums over all its runs, and are known only if each run's is.
    [[nodiscard]] Cell costCell(const Members& members, qsizetype column) const {
        const QList<double> numbers = numbersOf(members, column, true);
        if (numbers.size() < members.size())
            return {.text = u"—"_s, .style = Cell::Muted};
        const double sum = sumOf(numbers);
        const bool isTime = m_sheet.columns[column].kind == ScoreSheet::Column::Seconds;
        return {isTime      ? formatDuration(sum)
                : sum < 0.1 ? u"<0.1"_s
                            : QString::number(sum, 'f', 1),
                sum,
                {},
                members.size() > 1 ? tr("All the seeds together") : QString(),
                Cell::Muted};
    }

    /// What the members have in common, or else each of their texts in the tooltip.
    [[nodiscard]] Cell sharedCell(const Members& members, qsizetype column) const {
        QStringList texts;
        for (const qsizetype member : members)
            texts += withoutControls(m_sheet.text(member, column));
        texts.removeDuplicates();
        const QVariant& first = m_sheet.rows[members.first()][column];
        if (texts.size() > 1)
            return {tr("various"), first, {}, texts.join(u'\n'), Cell::Muted};
        Cell cell{texts.first(), first};
        if (m_sheet.columns[column].kind == ScoreSheet::Column::State) {
            const auto kind = Verdict::Kind(first.toInt());
            cell.style = kind == Verdict::Ruined || kind == Verdict::Failed    ? Cell::Danger
                         : kind == Verdict::Stalled || kind == Verdict::AtRisk ? Cell::Warning
                                                                               : Cell::Muted;
        }
        return cell;
    }

    /// Whether the runs that did not diverge differ in that column of the sheet.
    [[nodiscard]] bool varies(const QString& key) const {
        QSet<QString> texts;
        for (qsizetype member = 0; member < m_sweep.runs.size(); ++member) {
            if (!m_sweep.runs[member].hasDiverged)
                texts += m_sheet.text(member, sheetColumn(key));
        }
        return texts.size() > 1;
    }

    [[nodiscard]] bool isUsual(const ScoreSheet::Column& column) const {
        const QString& role = m_sweep.result.role;
        const bool isRoomy = !m_sweep.relatesResults(); // The table then has the page's whole width.
        const bool areOver = std::ranges::all_of(m_sheet.states, isOver);
        if (column.kind == ScoreSheet::Column::State || column.key == "step"_L1)
            return isRoomy || !areOver || varies(column.key);
        if (column.kind == ScoreSheet::Column::Change)
            return column.role == role || role.isEmpty();
        if (column.key == role + "_at_common_step"_L1)
            return varies(u"step"_s);
        return column.key == m_table.resultKey || column.key == "gpu_hours"_L1 ||
               (column.key.endsWith("_best"_L1) && (column.role.startsWith("eval_"_L1) || role.isEmpty())) ||
               (isRoomy && (column.key == "loss_last"_L1 || column.kind == ScoreSheet::Column::Seconds));
    }

    [[nodiscard]] static QString titleOfColumn(const ScoreSheet::Column& column) {
        return column.key.endsWith("_best"_L1)   ? tr("Best %1").arg(resultWords(column.role))
               : column.key.endsWith("_last"_L1) ? tr("Latest %1").arg(resultWords(column.role))
                                                 : QString(column.title).replace(u'\n', u' ');
    }

    void addSheetColumn(qsizetype column) {
        const ScoreSheet::Column& own = m_sheet.columns[column];
        const bool isCost = own.kind == ScoreSheet::Column::Seconds || own.key == "gpu_hours"_L1;
        if (isCost &&
            std::ranges::none_of(m_sheet.rows, [&](const QVariantList& row) { return isNumber(row[column]); }))
            return;
        const bool isText = own.kind == ScoreSheet::Column::Text;
        add({own.key, titleOfColumn(own), isUsual(own), isText}, [&](const Members& members, bool isSeed) {
            Cell cell = isCost               ? costCell(members, column)
                        : own.role.isEmpty() ? sharedCell(members, column)
                                             : resultCell(members, column);
            if (isSeed && cell.style == Cell::Plain)
                cell.style = Cell::Muted;
            return cell;
        });
    }

    void addDistanceFromLeader(qsizetype column) {
        const SweepResult& result = m_sweep.result;
        if (!result.leader || result.outcome == SweepResult::NotComparable)
            return;
        // A filter changes the rows' means, and so must change the leader's.
        Members shown = result.groups[*result.leader].members;
        shown.removeIf([this](qsizetype member) { return !m_sweep.runs[member].passesFilter; });
        const QVariant shownMean = resultCell(shown, column).order;
        const double lead =
            shownMean.isNull() ? result.groups[*result.leader].best[result.role].mean : shownMean.toDouble();
        add({u"vs_winner"_s, result.winner() ? tr("vs winner") : tr("vs leader"), true},
            [&](const Members& members, bool isSeed) {
                const QVariant mean = resultCell(members, column).order;
                if (isSeed || mean.isNull())
                    return Cell();
                const bool isLeader = m_sweep.runs[members.first()].group == result.leader;
                return Cell{.text = isLeader ? u"–"_s : signedText(mean.toDouble() - lead, result.role),
                            .order = std::abs(mean.toDouble() - lead),
                            .style = Cell::Muted};
            });
    }

    const Sweep& m_sweep;
    const ScoreSheet& m_sheet;
    RunId m_baseline;
    ResultsTable m_table;
};

} // namespace

qsizetype ResultsTable::indexOf(const QString& key) const {
    const auto found = std::ranges::find(columns, key, &Column::key);
    return found == columns.end() ? -1 : found - columns.begin();
}

void ResultsTable::sort(qsizetype column, bool isDescending) {
    const auto isBefore = [&](const Row& one, const Row& other) {
        const QVariant& first = one.cells[column].order;
        const QVariant& second = other.cells[column].order;
        if (first.isNull() || second.isNull())
            return !first.isNull();
        return QVariant::compare(first, second) == (isDescending ? QPartialOrdering::Greater : QPartialOrdering::Less);
    };
    std::ranges::stable_sort(rows, isBefore);
    for (Group& row : rows)
        std::ranges::stable_sort(row.seeds, isBefore);
}

ResultsTable resultsTableOf(const Sweep& sweep, const ScoreSheet& sheet, const RunId& baseline) {
    return ResultsMaker(sweep, sheet, baseline).make();
}

} // namespace tw
