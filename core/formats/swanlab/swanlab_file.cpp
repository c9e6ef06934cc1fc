#include "formats/swanlab/swanlab_file.h"

#include "base/json.h"
#include "base/printed_values.h"
#include "formats/common/iso_time.h"
#include "formats/common/wire_fields.h"

namespace tw {
namespace {

namespace swanlab {
/// The fields of a protobuf record. None of them can begin with the `{` of a JSON record.
enum Record : quint8 { Start = 10, Finish = 11, Column = 12, Scalar = 13, Media = 14, Log = 16, Histogram = 21 };
} // namespace swanlab

double createdSecondsOf(const QVariantMap& record) {
    return secondsOfIsoTime(record[u"create_time"_s].toString().toStdString());
}

} // namespace

void SwanlabFile::addScalar(std::string_view key, qint64 step, double value, double seconds) {
    constexpr std::string_view kSystemMark = "__swanlab__.";
    if (key.starts_with(kSystemMark) || m_systemKeys.contains(key)) { // Their steps count the samples.
        m_launch.addSystemFigure(key.substr(key.starts_with(kSystemMark) ? kSystemMark.size() : 0), value, seconds);
        return;
    }
    m_launch.points.track(key).add(step, value, seconds);
    m_launch.highestStep = qMax(m_launch.highestStep, step);
}

void SwanlabFile::takeFinish(std::string_view finish) {
    enum FinishState : quint8 { Finished = 1, Crashed = 2, Aborted = 3 };
    const quint64 state = fieldOf(finish, 1).value;
    const QString error = fromUtf8(fieldOf(finish, 2).bytes).trimmed().section(u'\n', -1);
    if (state == Finished)
        m_launch.setEnd(ReportedStatus::Completed);
    else if (state == Crashed)
        m_launch.setEnd(ReportedStatus::Failed, error.isEmpty() ? u"state: crashed"_s : error);
    else if (state == Aborted)
        m_launch.setEnd(ReportedStatus::Interrupted, u"state: aborted"_s);
}

void SwanlabFile::takeMedia(std::string_view media, std::string_view record) {
    enum Field : quint8 { Key = 1, Step = 2, Type = 3, Time = 4, Value = 5 };
    const std::string_view value = fieldOf(media, Value).bytes;
    if (const auto type = swanlabTypeOf(fieldOf(media, Type).value); type && !value.empty())
        m_launch.addMedia(mediaKindOf(*type), fieldOf(media, Key).bytes, qint64(fieldOf(media, Step).value),
                          secondsOf(media, Time), spanOf(value, record), swanlabMediaDecoder(*type, false));
}

bool SwanlabFile::takeRecord(std::string_view record) {
    constexpr quint64 kSystemClass = 2;
    if (record.starts_with('{'))
        return takeJson(record);
    return forEachField(record, [&](const WireField& field) {
        const std::string_view body = field.bytes;
        if (field.number == swanlab::Scalar) {
            addScalar(fieldOf(body, 1).bytes, qint64(fieldOf(body, 2).value), fieldOf(fieldOf(body, 5).bytes, 1).real(),
                      secondsOf(body, 4));
        } else if (field.number == swanlab::Media || field.number == swanlab::Histogram) {
            takeMedia(body, record);
        } else if (field.number == swanlab::Column) {
            if (fieldOf(body, 1).value == kSystemClass && m_systemKeys.size() < FilePoints::kMostTags)
                m_systemKeys.emplace(fieldOf(body, 3).bytes);
        } else if (field.number == swanlab::Start) {
            m_launch.name = fromUtf8(fieldOf(body, 4).bytes);
            m_launch.startSeconds = secondsOf(body, 12);
        } else if (field.number == swanlab::Finish) {
            takeFinish(body);
        }
    });
}

bool SwanlabFile::takeJson(std::string_view record) {
    const auto parsed = parseJsonObject(record);
    if (!parsed)
        return false;
    const QString type = parsed->value(u"model_type"_s).toString();
    const QVariantMap data = parsed->value(u"data"_s).toMap();
    if (type == "Scalar"_L1) {
        const QVariantMap metric = data[u"metric"_s].toMap();
        const QVariant logged = metric[u"data"_s]; // `NaN` and `INF` are texts.
        if (const auto value = isNumber(logged) ? logged.toDouble() : printedNumber(logged.toString().toStdString()))
            addScalar(data[u"key"_s].toString().toStdString(), data[u"step"_s].toLongLong(), *value,
                      createdSecondsOf(metric));
    } else if (type == "Column"_L1) {
        const auto mediaType = swanlabTypeOf(data[u"column_type"_s].toString());
        if (mediaType && m_mediaTypes.size() < FilePoints::kMostTags)
            m_mediaTypes[data[u"key"_s].toString()] = *mediaType;
    } else if (type == "Media"_L1) {
        if (const auto known = m_mediaTypes.find(data[u"key"_s].toString()); known != m_mediaTypes.end())
            m_launch.addMedia(mediaKindOf(known->second), known->first.toStdString(), data[u"step"_s].toLongLong(),
                              createdSecondsOf(data[u"metric"_s].toMap()), spanOf(record, record),
                              swanlabMediaDecoder(known->second, true));
    } else if (type == "Header"_L1) {
        m_launch.startSeconds = createdSecondsOf(data);
    } else if (type == "Experiment"_L1) {
        m_launch.name = data[u"name"_s].toString();
    } else if (type == "Footer"_L1 && data[u"success"_s].toBool()) {
        m_launch.setEnd(ReportedStatus::Completed);
    } else if (type == "Footer"_L1) {
        m_launch.setEnd(ReportedStatus::Failed, u"success: false"_s);
    }
    return true;
}

std::string SwanlabFile::consoleTextOf(std::string_view record) {
    if (!record.starts_with('{')) {
        const WireField log = fieldOf(record, swanlab::Log);
        const std::string_view traceback = fieldOf(fieldOf(record, swanlab::Finish).bytes, 2).bytes;
        return log.number == 0 ? std::string(traceback) : std::string(fieldOf(log.bytes, 1).bytes) + '\n';
    }
    const QVariantMap parsed = contains(record, "\"Log\"") ? parseJsonObject(record).valueOr({}) : QVariantMap();
    if (parsed[u"model_type"_s].toString() != "Log"_L1)
        return {};
    return parsed[u"data"_s].toMap().value(u"message"_s).toString().toStdString() + '\n';
}

} // namespace tw
