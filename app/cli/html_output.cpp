#include "commands.h"

#include "analysis/compare/exports.h"
#include "analysis/html/html_report.h"
#include "base/paths.h"
#include "engine/named_job.h"
#include "engine/stored_charts.h"
#include "hosts/local/local_host.h"

namespace tw::cli {

ExitStatus saveHtml(const PlottedRuns& runs, const QString& path) {
    const LocalHost local;
    const QString real = local.canonical(absoluteOn(local, path));
    for (const Member& member : runs.members()) {
        if (member.run->hostName.isEmpty() && (isWithin(real, member.run->runDir) || real == member.run->logFile)) {
            printError(Tr::tr("%1 lies in the run's folder, into which Trainwatch never writes.").arg(path));
            return WrongCall;
        }
    }
    const QByteArray html = htmlReportOf(runs, storedOwnCharts());
    if (const std::optional<Problem> problem = saveExport(path, false, [&](const Sink& sink) { sink(view(html)); })) {
        printError(describe(*problem));
        return CouldNot;
    }
    return Done;
}

} // namespace tw::cli
