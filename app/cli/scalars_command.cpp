#include "commands.h"
#include "console.h"
#include "text/encoding.h"

#include <QCoreApplication>

namespace tw::cli {
namespace {

struct Scalars {
    Q_DECLARE_TR_FUNCTIONS(Scalars)
};

/// A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text.
std::string csvCell(const QString& tag) {
    QString cell = withoutControls(tag);
    if (const QString start = cell.trimmed().left(1); !start.isEmpty() && "=+-@"_L1.contains(start))
        cell.prepend(u'\'');
    if (cell.contains(u',') || cell.contains(u'"') || cell.contains(u';'))
        cell = u'"' + cell.replace(u'"', "\"\""_L1) + u'"';
    return cell.toStdString();
}

void printCsv(const Curves& curves) {
    write("tag,step,value,wall_time,set_aside\n");
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        const std::string tag = csvCell(curve.key());
        const auto row = [&](const Point& point, const char* setAside) {
            const std::string time =
                point.timeMs == kNoTime ? "" : QByteArray::number(double(point.timeMs) / 1000, 'f', 3).toStdString();
            for (const std::string& cell : {tag, std::to_string(point.step), exactNumber(point.value), time}) {
                write(cell);
                write(",");
            }
            write(setAside);
        };
        curve->line.forEach([&](const Point& point) { row(point, "0\n"); });
        for (const Point& point : curve->setAside())
            row(point, "1\n");
    }
}

void writeScalars(JsonWriter& json, const Curves& curves) {
    const auto writePoint = [&](const Point& point) {
        json.beginArray().integer(point.step).number(point.value).endArray();
    };
    json.key(u"scalars"_s).beginObject();
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (curve->line.isEmpty())
            continue;
        json.key(curve.key()).beginArray();
        curve->line.forEach(writePoint);
        json.endArray();
    }
    json.endObject().key(u"set_aside"_s).beginObject();
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (const std::vector<Point> points = curve->setAside(); !points.empty()) {
            json.key(curve.key()).beginArray();
            std::ranges::for_each(points, writePoint);
            json.endArray();
        }
    }
    json.endObject();
}

void printForPeople(const Curves& curves) {
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        printLine(curve.key());
        curve->line.forEach([](const Point& point) {
            write("  " + std::to_string(point.step) + '\t' + exactNumber(point.value) + '\n');
        });
        if (const size_t count = curve->setAside().size(); count > 0)
            printLine("  "_L1 + Scalars::tr("(%n more set aside: see --csv or --json)", nullptr, int(count)));
    }
    if (curves.isEmpty())
        printLine(Scalars::tr("No metrics have been logged."));
}

} // namespace

ExitStatus showScalars(const HostPtr& host, const RunContext& context, const Options& options) {
    const SnapshotPtr run = RunReader(host).load(context);
    Curves curves = run->curves;
    if (!options.tags.isEmpty())
        curves.removeIf([&](const Curves::iterator& curve) { return !options.tags.contains(curve.key()); });
    for (const QString& tag : options.tags) {
        if (!curves.contains(tag))
            printError(Scalars::tr("%1 has no tag \"%2\".").arg(run->runDir, tag));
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
