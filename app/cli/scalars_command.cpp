#include "analysis/compare/exports.h"
#include "commands.h"

namespace tw::cli {
namespace {

void printCsv(const Curves& curves) {
    write("tag,step,value,wall_time,set_aside\n");
    writePointRows(write, curves);
}

void printForPeople(const Curves& curves) {
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        printLine(curve.key());
        curve->asLogged().forEach([](const Point& point) {
            write("  " + std::to_string(point.step) + '\t' + exactNumber(point.value) + '\n');
        });
        if (const size_t count = curve->setAside().size(); count > 0)
            printLine("  "_L1 + Tr::tr("(%n more set aside: see --csv or --json)", nullptr, int(count)));
    }
    if (curves.isEmpty())
        printLine(Tr::tr("No metrics have been logged."));
}

} // namespace

ExitStatus showScalars(const HostPtr& host, const RunContext& context, const Options& options) {
    const DetailPtr run = RunReader(host).load(context);
    Curves curves = run->curves;
    if (!options.tags.isEmpty())
        curves.removeIf([&](const Curves::iterator& curve) { return !options.tags.contains(curve.key()); });
    for (const QString& tag : options.tags) {
        if (!curves.contains(tag))
            printError(Tr::tr("%1 has no tag \"%2\".").arg(run->runDir, tag));
    }
    if (options.json) {
        printJson([&](JsonWriter& json) {
            writeScalars(json.beginObject(), curves);
            writeWarnings(json, run->problems);
            json.endObject();
        });
        return Done;
    }
    if (options.csv)
        printCsv(curves);
    else
        printForPeople(curves);
    printWarnings(run->problems);
    return Done;
}

} // namespace tw::cli
