#include "analysis/compare/exports.h"

#include "base/csv.h"
#include "base/encoding.h"
#include "base/literals.h"
#include "base/secrets.h"

#include <QSaveFile>

namespace tw {

void writePointRows(const Sink& sink, const Curves& curves, const std::string& start) {
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        const std::string head = start + csvCell(maskSecrets(curve.key())) + ',';
        const auto row = [&](const Point& point, const char* setAside) {
            const std::string time =
                point.timeMs == kNoTime ? "" : QByteArray::number(double(point.timeMs) / 1000, 'f', 3).toStdString();
            sink(std::string(head)
                     .append(std::to_string(point.step))
                     .append(",")
                     .append(exactNumber(point.value))
                     .append(",")
                     .append(time)
                     .append(setAside));
        };
        curve->asLogged().forEach([&](const Point& point) { row(point, ",0\n"); });
        for (const Point& point : curve->setAside())
            row(point, ",1\n");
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
        json.key(maskSecrets(curve.key())).beginArray();
        curve->asLogged().forEach(writePoint);
        json.endArray();
    }
    json.endObject().key(u"set_aside"_s).beginObject();
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (const std::vector<Point> points = curve->setAside(); !points.empty()) {
            json.key(maskSecrets(curve.key())).beginArray();
            std::ranges::for_each(points, writePoint);
            json.endArray();
        }
    }
    json.endObject();
}

void writePointsCsv(const Sink& sink, const QList<Member>& runs) {
    sink("run,tag,step,value,wall_time,set_aside\n");
    for (const Member& member : runs)
        writePointRows(sink, member.run->curves, csvCell(maskSecrets(member.name)) + ',');
}

void writePointsJson(const Sink& sink, const QList<Member>& runs) {
    JsonWriter json(sink);
    json.beginObject().key(u"runs"_s).beginArray();
    for (const Member& member : runs) {
        writeScalars(json.beginObject()
                         .field("name", maskSecrets(member.name))
                         .textField("run_dir", maskSecrets(member.run->address())),
                     member.run->curves);
        json.endObject();
    }
    json.endArray().endObject();
    sink("\n");
}

std::optional<Problem> saveExport(const QString& path, bool isCsv, const std::function<void(const Sink&)>& fill) {
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        file.write(isCsv ? toBytes(kUtf8Mark) : QByteArray());
        std::optional<QString> failure; // QSaveFile forgets the cause, and overlooks a failure of its last flush.
        fill([&](std::string_view bytes) {
            if (!failure && file.write(bytes.data(), qint64(bytes.size())) < 0)
                failure = qt_error_string();
        });
        if (!failure && !file.flush())
            failure = qt_error_string();
        if (!failure && file.commit())
            return std::nullopt;
        return Problem{Problem::NotWritten, path, failure.value_or(file.errorString())};
    }
    return Problem{Problem::NotWritten, path, file.errorString()};
}

} // namespace tw
