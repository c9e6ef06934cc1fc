#include "jobs/run_wording.h"

#include "analysis/verdicts.h"
#include "base/language.h"
#include "model/host_path.h"

#include <QLocale>

namespace tw {
namespace {

constexpr qint64 kDaysWithWeekday = 6;
constexpr qint64 kDaysWithoutYear = 300;

QString inCurrentLanguage(const QDateTime& time, const QString& format) {
    return QLocale(currentLanguage() == Language::Chinese ? QLocale::Chinese : QLocale::English).toString(time, format);
}

} // namespace

QString shortDate(qint64 ms, const QDateTime& now) {
    if (ms <= 0)
        return {};
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(ms);
    const qint64 days = qAbs(time.daysTo(now));
    //: A Qt date format.
    const QString dayAndMonth = Tr::tr("d MMM");
    return inCurrentLanguage(time, days == 0                  ? u"HH:mm"_s
                                   : days <= kDaysWithWeekday ? u"ddd"_s
                                   : days <= kDaysWithoutYear ? dayAndMonth
                                                              : u"yyyy-MM-dd"_s);
}

QString shortMoment(qint64 ms, const QDateTime& now) {
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(ms);
    const qint64 days = qAbs(time.daysTo(now));
    return days > 0 && days <= kDaysWithWeekday ? inCurrentLanguage(time, u"ddd HH:mm"_s) : shortDate(ms, now);
}

qint64 momentAfter(double seconds) {
    constexpr double kFarthestSeconds = 1e11; // Keeps an absurd total of steps from overflowing.
    return QDateTime::currentMSecsSinceEpoch() + qint64(1000 * qMin(seconds, kFarthestSeconds));
}

QString weekdayAndTime(const QDateTime& time) { return inCurrentLanguage(time, u"dddd HH:mm"_s); }

QString joinedByDots(QStringList phrases) {
    phrases.removeAll(QString());
    return phrases.join(u" · "_s);
}

QString hostLabelOf(const RunSummary& run) {
    return run.hostName.isEmpty() ? Tr::tr("local") : run.job && run.job->isRay() ? u"Ray"_s : run.hostName;
}

RunDevices devicesOf(const RunSummary& run, const Engine& engine) {
    return {run, engine.devices().value(run.hostName).devices};
}

QString resourcesOf(const RunSummary& run, const Engine& engine) {
    if (const RunDevices devices = devicesOf(run, engine); !devices.held.isEmpty())
        return nameDevices(devices.held) + (devices.areAssumed ? u"?"_s : QString());
    if (run.task && !run.task->devicesText().isEmpty())
        return run.task->devicesText();
    if (!run.job || isOver(run.state()))
        return {};
    return run.job->gpus > 0 ? Tr::tr("%n GPU(s)", nullptr, run.job->gpus) : run.job->nodes;
}

QString lostHostsSentence(const Engine& engine) {
    QStringList lost;
    const QMap<QString, HostStatus> hosts = engine.hosts();
    for (auto host = hosts.begin(); host != hosts.end(); ++host) {
        if (host->outage && !host->outage->isAsleep())
            lost += host.key();
    }
    return lost.isEmpty() ? QString() : Tr::tr("%1 cannot be reached.").arg(lost.join(Tr::tr(", ")));
}

QString noteLineOf(const RunSummary& run) {
    QString line = run.note.simplified();
    for (const QString& tag : run.tags)
        line += " #"_L1 + tag;
    return line.trimmed();
}

QString fullDescriptionOf(const RunSummary& run) {
    const Verdict verdict = verdictOf(run);
    QStringList lines{run.shownName(), verdict.line(), verdict.detail, noteLineOf(run),
                      HostPath{run.hostName, run.address()}.text()};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace tw
