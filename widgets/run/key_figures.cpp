#include "run/key_figures.h"

#include "analysis/plots/layouts.h"
#include "analysis/resuming.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "devices/run_devices.h"
#include "plots/value_text.h"

#include <QCoreApplication>

namespace tw {
namespace {

class FigureMaker {
    Q_DECLARE_TR_FUNCTIONS(KeyFigures)
public:
    FigureMaker(const RunDetail& run, qint64 nowMs) : m_run(run), m_nowMs(nowMs) {}

    [[nodiscard]] KeyFigure step() const {
        const QString phase = isLive(m_run.state()) && m_run.step > 0 ? m_run.phase.text() : QString();
        return {KeyFigure::Step,
                phase.isEmpty() ? tr("Step") : tr("Step · %1 for %2").arg(phase, durationSince(m_run.phaseSinceMs)),
                m_run.step ? formatCount(*m_run.step) : QString(),
                m_run.maxSteps ? tr("of %1").arg(formatCount(*m_run.maxSteps)) : QString(),
                ageOfUpdate(m_run, m_nowMs),
                m_run.progress()};
    }

    [[nodiscard]] KeyFigure finish() const {
        if (const auto left = m_run.secondsLeft())
            return {KeyFigure::Finish, tr("Finishes"), clock(m_nowMs + 1000 * qint64(qMin(*left, 1e10))),
                    tr("in %1").arg(formatDuration(*left))};
        const bool isSilent =
            isOver(m_run.state()) || m_run.state() == State::Stalled || m_run.outage || m_run.facts.overdueSinceMs;
        if (!isSilent || !m_run.updatedMs)
            return {KeyFigure::Finish, isOver(m_run.state()) ? tr("Ended") : tr("Finishes"), {}};
        const qint64 lastMs = qMax(*m_run.updatedMs, m_run.endSeenMs);
        return {KeyFigure::Finish, isOver(m_run.state()) ? tr("Ended") : tr("Last wrote"), clock(lastMs), ago(lastMs)};
    }

    [[nodiscard]] KeyFigure speed() const {
        const double seconds = m_run.secondsPerStep.value_or(0);
        if (seconds <= 0)
            return {KeyFigure::Speed, tr("Speed"), {}};
        return {KeyFigure::Speed, tr("Speed"), steadyValueText(seconds < 1 ? 1 / seconds : seconds),
                seconds < 1 ? tr("steps/s") : tr("s per step")};
    }

    /// The latest value of the tag that plays the role. An evaluation is compared with its best.
    [[nodiscard]] KeyFigure metric(KeyFigure::Name name, const QString& caption, const QString& role) const {
        constexpr qsizetype kLongestSetName = 14;
        const Series line = lineOfRole(m_run, role);
        if (line.isEmpty())
            return {name, caption, {}};
        const bool isShare = isShareLine(role, line);
        const QString set = withoutControls(setUsedForPlainRole(m_run.roles, role)).left(kLongestSetName);
        KeyFigure figure{name, set.isEmpty() ? caption : QString(caption + u" · "_s + set),
                         steadyValueText(line.last().value, isShare)};
        figure.toolTip = tr("%1 at step %2").arg(m_run.roles[role], formatCount(line.last().step));
        if (name != KeyFigure::Score || !role.startsWith("eval_"_L1) || line.size() < 2)
            return figure;
        if (const std::optional<Point> best = bestPoint(line, role.endsWith("loss"_L1)))
            figure.remark = best->value != line.last().value ? tr("best %1").arg(steadyValueText(best->value, isShare))
                            : isOver(m_run.state())          ? tr("its best")
                                                             : tr("best so far");
        return figure;
    }

    /// What the task is judged by: an evaluation if there is one, and then its counterpart in training.
    [[nodiscard]] QList<KeyFigure> scores() const {
        const QString role = m_run.reward ? u"reward"_s : u"loss"_s;
        const QString caption = m_run.reward ? tr("Reward") : tr("Loss");
        if (const KeyFigure evaluated =
                metric(KeyFigure::Score, m_run.reward ? tr("Eval reward") : tr("Eval loss"), "eval_"_L1 + role);
            !evaluated.value.isEmpty())
            return {evaluated, metric(KeyFigure::Training, caption, role)};
        return {metric(KeyFigure::Score, caption, role), {}};
    }

    [[nodiscard]] KeyFigure accuracy() const {
        for (const auto& [role, caption] :
             {std::pair(u"eval_reward_accuracy"_s, tr("Eval accuracy")),
              std::pair(u"eval_accuracy"_s, tr("Eval accuracy")), std::pair(u"reward_accuracy"_s, tr("Accuracy")),
              std::pair(u"accuracy"_s, tr("Accuracy")), std::pair(u"length"_s, tr("Completion length"))}) {
            if (m_run.roles.contains(role))
                return metric(KeyFigure::Accuracy, caption, role);
        }
        return {};
    }

    [[nodiscard]] KeyFigure checkpoint() const {
        const std::optional<qint64> next = nextSave(m_run);
        const auto newest = std::find_if(m_run.checkpoints.rbegin(), m_run.checkpoints.rend(),
                                         [](const Checkpoint& each) { return each.isUsable(); });
        if (newest == m_run.checkpoints.rend()) {
            const QString lack = !m_run.checkpoints.isEmpty()         ? tr("none is whole")
                                 : m_run.isLoaded() && m_run.step > 0 ? tr("none in sight")
                                                                      : QString();
            return {KeyFigure::Checkpoint,
                    tr("Last checkpoint"),
                    {},
                    next ? tr("next at %1").arg(formatCount(*next)) : lack};
        }
        const Checkpoint shown = m_run.goodCheckpoint.value_or(*newest);
        const qint64 unsaved =
            shown.epoch || m_run.state() == State::Finished ? 0 : m_run.step.value_or(0) - shown.step;
        const QString remarkWhenOver = unsaved > 0 ? tr("%1 behind").arg(formatCount(unsaved)) : shown.conditionText();
        return {KeyFigure::Checkpoint, shown.path == newest->path ? tr("Last checkpoint") : tr("Last good checkpoint"),
                shown.epoch ? tr("Epoch %1").arg(*shown.epoch) : formatCount(shown.step),
                isSpoilt(m_run, shown.step) ? tr("after the fault")
                : isOver(m_run.state())     ? remarkWhenOver
                                            : ago(shown.modifiedMs),
                next ? tr("The next save is at step %1.").arg(formatCount(*next)) : workAtRisk(m_run)};
    }

    /// The mean load of the task's devices, and the memory of the fullest.
    [[nodiscard]] QList<KeyFigure> loadAndMemory(const RunDevices& own) const {
        QList<Device> devices = own.held;
        devices.removeIf([](const Device& device) { return !device.loadPercent; });
        if (devices.isEmpty())
            return {{}, {}};
        double load = 0;
        for (const Device& device : std::as_const(devices))
            load += device.loadPercent.value_or(0) / double(devices.size());
        const Device fullest = std::ranges::max(devices, {}, &Device::usedBytes);
        KeyFigure memory;
        if (fullest.usedBytes && fullest.totalBytes)
            memory = {KeyFigure::Memory, tr("Device memory"), formatBytes(*fullest.usedBytes),
                      tr("of %1").arg(formatBytes(*fullest.totalBytes))};
        return {{KeyFigure::Load, own.areAssumed ? tr("Probably %1").arg(nameDevices(devices)) : nameDevices(devices),
                 QString::number(qRound(load)) + u'%',
                 own.idle.isEmpty() ? tr("busy") : tr("busy, but %1").arg(own.idleText()),
                 QString(memory.value + u' ' + memory.remark).trimmed()},
                memory};
    }

    [[nodiscard]] KeyFigure tokens() const {
        const std::optional<double> ofOneGpu = latestOfRole(m_run, u"tokens_per_gpu"_s);
        const std::optional<double> rate = ofOneGpu ? ofOneGpu : tokensPerSecond(m_run);
        return {KeyFigure::Tokens, ofOneGpu ? tr("Tokens/s a GPU") : tr("Tokens/s"),
                rate ? formatCount(wholeOf(*rate)) : QString()};
    }

    [[nodiscard]] KeyFigure epoch() const {
        const std::optional<double> epochs = latestOfRole(m_run, u"epoch"_s);
        return {KeyFigure::Epoch, tr("Epoch"), epochs ? formatValue(*epochs) : QString()};
    }

    [[nodiscard]] static QString updated(const QString& duration) { return tr("Updated %1 ago").arg(duration); }

private:
    [[nodiscard]] QString durationSince(qint64 ms) const { return formatDuration(double(m_nowMs - ms) / 1000); }
    [[nodiscard]] QString ago(qint64 ms) const {
        constexpr qint64 kMonthMs = 30LL * 24 * 3600 * 1000; // Beyond that, the date says enough.
        return m_nowMs - ms > kMonthMs ? QString() : tr("%1 ago").arg(durationSince(ms));
    }
    [[nodiscard]] QString clock(qint64 ms) const {
        return formatClock(QDateTime::fromMSecsSinceEpoch(ms), QDateTime::fromMSecsSinceEpoch(m_nowMs));
    }

    const RunDetail& m_run;
    qint64 m_nowMs;
};

} // namespace

QList<KeyFigure> keyFiguresOf(const RunDetail& run, const QList<Device>& devices, qint64 nowMs) {
    const FigureMaker make(run, nowMs);
    const QList<KeyFigure> scores = make.scores();
    const QList<KeyFigure> use = make.loadAndMemory({run, devices});
    QList<KeyFigure> figures{make.step(), make.finish(), scores[0], make.checkpoint()};
    for (const KeyFigure& figure :
         {make.speed(), use[0], make.accuracy(), scores[1], make.tokens(), use[1], make.epoch()}) {
        if (!figure.value.isEmpty())
            figures += figure;
    }
    return figures;
}

QString ageOfUpdate(const RunSummary& run, qint64 nowMs) {
    return run.updatedMs ? FigureMaker::updated(formatDuration(double(nowMs - *run.updatedMs) / 1000)) : QString();
}

} // namespace tw
