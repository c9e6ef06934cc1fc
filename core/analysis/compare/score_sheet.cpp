#include "analysis/compare/score_sheet.h"

#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "analysis/verdicts.h"
#include "base/csv.h"
#include "base/documents.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/secrets.h"
#include "model/host_path.h"

#include <QCoreApplication>

namespace tw {
namespace {

using SheetColumn = ScoreSheet::Column;

QVariant durationOf(const RunDetail& run) {
    const Series runtime = run.curves.value(u"train/train_runtime"_s).line;
    if (run.timeUse || !runtime.isEmpty())
        return run.timeUse ? run.timeUse->total() : runtime.last().value;
    return run.task && run.updatedMs > run.task->startedMs ? double(run.lastSignMs - run.task->startedMs) / 1000
                                                           : QVariant();
}

class SheetMaker {
    Q_DECLARE_TR_FUNCTIONS(SheetMaker)

public:
    SheetMaker(const Comparison& comparison, const RunId& baseline)
        : m_comparison(comparison), m_common(lastCommonStep(comparison)) {
        const auto found = std::ranges::find(comparison.members, baseline, &Member::id);
        m_baseline = found == comparison.members.end() ? nullptr : found->run;
        m_sheet.rows.resize(comparison.members.size());
    }

    ScoreSheet make() {
        constexpr qsizetype kSettingsInFront = 3;
        add({u"name"_s, tr("Run"), SheetColumn::Text}, [](const Member& member) { return member.name; });
        add({u"state"_s, tr("Verdict"), SheetColumn::State},
            [](const Member& member) { return int(verdictOf(*member.run).kind); });
        for (const Member& member : m_comparison.members)
            m_sheet.states += member.run->state();
        add({u"step"_s, tr("Step"), SheetColumn::Count},
            [](const Member& member) { return member.run->step ? *member.run->step : QVariant(); });
        const QList<Difference>& differences = m_comparison.differences;
        const qsizetype inFront = qMin(differences.size(), kSettingsInFront);
        addSettings(differences.first(inFront));
        addResults(u"eval_reward"_s, tr("Eval reward"));
        addResults(u"reward"_s, tr("Reward"));
        addResults(u"eval_loss"_s, tr("Eval loss"));
        addResults(u"loss"_s, tr("Loss"));
        addResults(u"eval_accuracy"_s, tr("Eval accuracy"));
        addResults(u"eval_reward_accuracy"_s, tr("Eval reward accuracy"));
        add({u"duration_seconds"_s, tr("Duration"), SheetColumn::Seconds},
            [](const Member& member) { return durationOf(*member.run); });
        if (std::ranges::any_of(m_comparison.members,
                                [](const Member& member) { return rankCount(*member.run).has_value(); })) {
            add({u"gpu_hours"_s, tr("GPU hours")}, [](const Member& member) {
                const QVariant seconds = durationOf(*member.run);
                const std::optional<qint64> ranks = rankCount(*member.run);
                return ranks && seconds.isValid() ? double(*ranks) * seconds.toDouble() / 3600 : QVariant();
            });
        }
        addSettings(differences.sliced(inFront));
        add({u"run_dir"_s, tr("Folder"), SheetColumn::Text}, [](const Member& member) {
            return HostPath{member.run->hostName, member.run->address()}.text();
        });
        return m_sheet;
    }

private:
    template <typename Cell>
    void add(const SheetColumn& column, Cell cell) {
        m_sheet.columns += column;
        for (qsizetype row = 0; row < m_sheet.rows.size(); ++row)
            m_sheet.rows[row] += QVariant(cell(m_comparison.members[row]));
    }

    void addSettings(const QList<Difference>& differences) {
        for (const Difference& difference : differences) {
            add({difference.name, difference.name, SheetColumn::Setting},
                [&, row = 0](const Member& /*member*/) mutable {
                    const QVariant& value = difference.values[row++];
                    return isNumber(value) || value.isNull() ? value : settingText(value);
                });
        }
    }

    /// The last value up to that step: an evaluation may have been earlier.
    [[nodiscard]] QVariant atCommonStep(const RunDetail& run, const QString& role) const {
        const Series line = run.curves.value(comparedTag(run, role)).line;
        const qint64 after = line.partitionPoint([this](const Point& point) { return point.step <= m_common; });
        return after > 0 ? line.at(after - 1).value : QVariant();
    }

    void addResults(const QString& plainRole, const QString& title) {
        QStringList roles;
        for (const Member& member : m_comparison.members)
            roles += rolesOfEachSet(member.run->roles, plainRole);
        roles.sort();
        roles.removeDuplicates();
        for (const QString& role : std::as_const(roles))
            addResultsOfSet(role,
                            role == plainRole ? title : QString(title + u" · "_s + withoutControls(setOfRole(role))));
    }

    void addResultsOfSet(const QString& role, const QString& title) {
        const auto addPoint = [&](const QString& key, const QString& which, const QString& whichStep, auto pointOf) {
            const auto part = [&](auto field) {
                return [&pointOf, &role, field](const Member& member) {
                    const std::optional<Point> point =
                        comparedTag(*member.run, role).isEmpty() ? std::nullopt : pointOf(*member.run);
                    return point ? QVariant((*point).*field) : QVariant();
                };
            };
            add({role + key, title + u'\n' + which, SheetColumn::Value, role}, part(&Point::value));
            add({role + key + "_step"_L1, u'\n' + whichStep, SheetColumn::Count}, part(&Point::step));
        };
        addPoint(u"_last"_s, tr("latest"), tr("at step"), [&](const RunDetail& run) {
            const Series line = lineOfRole(run, role);
            return line.isEmpty() ? std::nullopt : std::optional(line.last());
        });
        addPoint(u"_best"_s, tr("best"), tr("at step"), [&](const RunDetail& run) { return bestOf(run, role); });
        add({role + "_at_common_step"_L1, title + u'\n' + tr("by step %1").arg(formatCount(m_common.value_or(0))),
             SheetColumn::Value, role},
            [&](const Member& member) { return atCommonStep(*member.run, role); });
        if (const QVariant base = m_baseline ? atCommonStep(*m_baseline, role) : QVariant(); base.isValid()) {
            add({role + "_change"_L1, title + u'\n' + tr("vs baseline"), SheetColumn::Change, role},
                [&](const Member& member) {
                    const QVariant own = atCommonStep(*member.run, role);
                    return own.isValid() ? own.toDouble() - base.toDouble() : QVariant();
                });
        }
    }

    const Comparison& m_comparison;
    std::optional<qint64> m_common;
    DetailPtr m_baseline;
    ScoreSheet m_sheet;
};

} // namespace

QString ScoreSheet::text(qsizetype row, qsizetype column) const {
    const QVariant& cell = rows[row][column];
    if (cell.isNull())
        return u"—"_s;
    switch (columns[column].kind) {
    case Column::Text:
        return cell.toString();
    case Column::Setting:
        return isNumber(cell) ? settingText(cell) : cell.toString().left(40);
    case Column::State:
        return Verdict{Verdict::Kind(cell.toInt())}.word();
    case Column::Count:
        return formatCount(cell.toLongLong());
    case Column::Change:
        return (cell.toDouble() > 0 ? u"+"_s : QString()) + formatValue(cell.toDouble());
    case Column::Seconds:
        return formatDuration(cell.toDouble());
    case Column::Value:
        break;
    }
    return formatValue(cell.toDouble(), 4);
}

std::string ScoreSheet::csv() const {
    QVariantList keys;
    for (const Column& column : columns)
        keys += column.key;
    std::string text = csvRow(keys << u"verdict"_s);
    const qsizetype stateColumn = std::ranges::find(columns, Column::State, &Column::kind) - columns.begin();
    for (qsizetype index = 0; QVariantList row : rows) {
        row += Verdict{Verdict::Kind(row[stateColumn].toInt())}.name();
        row[stateColumn] = stateName(states[index++]);
        text += csvRow(maskSecrets({}, row).toList()); // A run's name or folder may spell a setting.
    }
    return text;
}

ScoreSheet sheetOf(const Comparison& comparison, const RunId& baseline) {
    return SheetMaker(comparison, baseline).make();
}

} // namespace tw
