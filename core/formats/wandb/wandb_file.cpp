#include "formats/wandb/wandb_file.h"

#include "base/json.h"
#include "base/printed_values.h"
#include "base/secrets.h"
#include "formats/common/wire_fields.h"
#include "formats/wandb/wandb_media.h"

namespace tw {
namespace {

namespace wandb {
enum Record : quint8 {
    History = 2,
    Output = 4,
    Config = 5,
    Stats = 7,
    Metric = 12,
    RawOutput = 13,
    Run = 17,
    Exit = 18
};
enum Item : quint8 { Key = 1, KeyPart = 2, Json = 16 };
} // namespace wandb

QStringList pathOfItem(std::string_view item) {
    QStringList parts;
    forEachField(item, [&](const WireField& field) {
        if (field.number == wandb::KeyPart && parts.size() < kMaxDocumentDepth)
            parts += fromUtf8(field.bytes);
    });
    return parts.isEmpty() ? QStringList{fromUtf8(fieldOf(item, wandb::Key).bytes)} : parts;
}

/// With no value, removes the setting.
void setNested(QVariantMap& map, const QStringList& path, const std::optional<QVariant>& value) {
    if (path.size() > 1) {
        QVariantMap inner = map.take(path.first()).toMap();
        setNested(inner, path.mid(1), value);
        map.insert(path.first(), inner);
    } else if (value) {
        map.insert(path.first(), *value);
    } else {
        map.remove(path.first());
    }
}

} // namespace

bool WandbFile::takeRecord(std::string_view record) {
    bool isRowValid = true;
    const bool isValid = forEachField(record, [&](const WireField& field) {
        if (field.number == wandb::History)
            isRowValid = takeRow(field.bytes, record);
        else if (field.number == wandb::Metric)
            m_history.defineMetric(field.bytes);
        else if (field.number == wandb::Config)
            takeConfig(field.bytes);
        else if (field.number == wandb::Stats)
            takeStats(field.bytes);
        else if (field.number == wandb::Run)
            takeRun(field.bytes);
        else if (field.number == wandb::Exit)
            takeExit(field.bytes);
    });
    return isValid && isRowValid;
}

bool WandbFile::takeRow(std::string_view history, std::string_view record) {
    const bool isValid = m_history.addRow(history);
    if (m_history.rowHasMedia()) {
        for (const WandbMediaValue& value : findWandbMedia(history))
            m_launch.addMedia(value.kind, value.key, m_history.stepOf(value.key), m_history.rowSeconds(),
                              spanOf(value.items, record), wandbMediaDecoder(value.key));
    }
    return isValid;
}

void WandbFile::takeRun(std::string_view run) {
    enum Field : quint8 { FirstConfig = 4, Name = 8, Host = 13, StartTime = 17 };
    takeConfig(fieldOf(run, FirstConfig).bytes);
    if (const std::string_view name = fieldOf(run, Name).bytes; !name.empty())
        m_launch.name = fromUtf8(name);
    if (m_launch.startSeconds > 0) // The record is repeated when the run is renamed.
        return;
    m_launch.machine = fromUtf8(fieldOf(run, Host).bytes);
    m_launch.startSeconds = secondsOf(run, StartTime);
}

void WandbFile::takeConfig(std::string_view config) {
    enum Field : quint8 { Set = 1, Remove = 2 };
    forEachField(config, [&](const WireField& field) {
        const QStringList path = pathOfItem(field.bytes);
        if ((field.number != Set && field.number != Remove) || path.first() == "_wandb"_L1)
            return;
        const QVariant value = parseJson(fieldOf(field.bytes, wandb::Json).bytes).valueOr({});
        setNested(m_config, path, field.number == Set ? std::optional(value) : std::nullopt);
        m_hasNewConfig = true;
    });
}

void WandbFile::takeStats(std::string_view stats) {
    enum Field : quint8 { Time = 2, Figure = 3 };
    const double seconds = secondsOf(stats, Time);
    forEachField(stats, [&](const WireField& field) {
        const auto value =
            field.number == Figure ? printedNumber(fieldOf(field.bytes, wandb::Json).bytes) : std::nullopt;
        if (value)
            m_launch.addSystemFigure(fieldOf(field.bytes, wandb::Key).bytes, *value, seconds);
    });
}

void WandbFile::takeExit(std::string_view exit) {
    enum Field : quint8 { Code = 1, IsNotComplete = 3 };
    constexpr qint32 kKeyboardInterrupt = 255;
    const auto code = qint32(fieldOf(exit, Code).value);
    m_launch.setEnd(fieldOf(exit, IsNotComplete).value != 0 ? ReportedStatus::None
                    : code == 0                             ? ReportedStatus::Completed
                    : code == kKeyboardInterrupt            ? ReportedStatus::Interrupted
                                                            : ReportedStatus::Failed,
                    u"exit_code: %1"_s.arg(code));
}

Records WandbFile::records(const FileInfo& file) {
    if (std::exchange(m_hasNewConfig, false))
        m_launch.settings = maskSecrets({}, m_config).toMap();
    Records records = m_launch.records(file);
    if (m_launch.startSeconds <= 0) // Nothing has been flushed yet, so the file's time is that of the start.
        records.launches.front().startMs =
            records.launches.front().endMs > 0 ? records.launches.front().endMs : file.modifiedMs;
    if (m_history.hasTrainingSteps())
        records.launches = withStatedTotals(std::move(records.launches));
    return records;
}

std::string WandbFile::consoleTextOf(std::string_view record) {
    constexpr int kText = 3;
    std::string text;
    forEachField(record, [&](const WireField& field) {
        if (field.number == wandb::RawOutput || field.number == wandb::Output)
            text += fieldOf(field.bytes, kText).bytes;
    });
    return text;
}

} // namespace tw
