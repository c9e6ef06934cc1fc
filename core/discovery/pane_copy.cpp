#include "discovery/pane_copy.h"

#include "base/json.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "hosts/local/stored_file.h"
#include "hosts/pane_copies.h"

#include <QDateTime>

namespace tw {
namespace {

QByteArray paneRecordAsJson(const PaneCopy::Record& record, qint64 size) {
    const pane::Position& position = record.position;
    QVariantMap writers;
    for (const auto& [pid, bytes] : record.otherWriters)
        writers.insert(QString::number(pid), bytes);
    const QVariantMap fields{
        {u"version"_s, 1},
        {u"program"_s, record.source.program},
        {u"socket"_s, record.source.socket},
        {u"pane"_s, record.source.id},
        {u"terminal"_s, record.terminal},
        {u"is_task"_s, record.isTask},
        {u"log_size"_s, size},
        {u"last_lines"_s, QVariantList(position.lastLines.begin(), position.lastLines.end())},
        {u"own_lines"_s, position.ownLines},
        {u"prompt"_s, maskSecrets(position.prompt)},
        {u"ends_at_prompt"_s, position.endsAtPrompt},
        {u"is_lost"_s, position.isLost},
        {u"script_names"_s, position.scriptNames},
        {u"drawing"_s, maskSecrets(position.drawing)},
        {u"last_bar"_s, maskSecrets(position.lastBar)},
        {u"open_shape"_s, position.openShape},
        {u"open_digest"_s, position.openDigest},
        {u"may_hold_typing"_s, position.mayHoldTyping},
        {u"pane_pid"_s, record.panePid},
        {u"closes_with_job"_s, record.closesWithJob},
        {u"last_key_time"_s, record.lastKeyTime},
        {u"other_writers"_s, writers},
        {u"ends_with_gap"_s, record.endsWithGap},
    };
    return jsonText(fields, JsonWriter::Compact);
}

PaneCopy::Record paneRecordFrom(const QVariantMap& fields) {
    const auto text = [&](const QString& name) { return fields[name].toString(); };
    const auto toDigest = [](const QVariant& digest) { return digest.toLongLong(); };
    OtherWriters writers;
    const QVariantMap stored = fields[u"other_writers"_s].toMap();
    for (const auto& [pid, bytes] : stored.asKeyValueRange())
        writers[pid.toLongLong()] = bytes.toLongLong();
    return {.source = {text(u"program"_s), text(u"socket"_s), text(u"pane"_s)},
            .terminal = text(u"terminal"_s),
            .position = {.lastLines = mapped(fields[u"last_lines"_s].toList(), toDigest),
                         .ownLines = fields[u"own_lines"_s].toLongLong(),
                         .prompt = text(u"prompt"_s),
                         .endsAtPrompt = fields[u"ends_at_prompt"_s].toBool(),
                         .isLost = fields[u"is_lost"_s].toBool(),
                         .scriptNames = fields[u"script_names"_s].toStringList(),
                         .drawing = text(u"drawing"_s),
                         .lastBar = text(u"last_bar"_s),
                         .openShape = fields[u"open_shape"_s].toLongLong(),
                         .openDigest = fields[u"open_digest"_s].toLongLong(),
                         .mayHoldTyping = fields[u"may_hold_typing"_s].toBool()},
            .isTask = fields[u"is_task"_s].toBool(),
            .panePid = fields[u"pane_pid"_s].toLongLong(),
            .closesWithJob = fields[u"closes_with_job"_s].toBool(),
            .lastKeyTime = fields[u"last_key_time"_s].toLongLong(),
            .otherWriters = writers,
            .endsWithGap = fields[u"ends_with_gap"_s].toBool()};
}

} // namespace

PaneCopy::PaneCopy(const Host& host, const ProcessId& job)
    : m_stem(paneFolderOf(host) + u"/tmux-%1-%2"_s.arg(job.pid).arg(job.startTicks)), m_lock(m_stem + ".lock"_L1) {
    constexpr std::chrono::seconds kLockWait(4);
    const QString folder = parentOf(m_stem);
    QDir().mkpath(parentOf(folder));
    QDir().mkdir(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!m_lock.tryLock(kLockWait))
        return;
    m_stored = readStored(recordFile(), kMiB).valueOr({});
    const QVariantMap fields = parseJsonObject(view(m_stored)).valueOr({});
    m_size = fields.value(u"log_size"_s, QFileInfo(log()).size()).toLongLong();
    if (!fields.isEmpty())
        m_record = paneRecordFrom(fields);
}

std::chrono::milliseconds PaneCopy::age() const {
    return std::chrono::milliseconds(
        qAbs(QFileInfo(recordFile()).lastModified().msecsTo(QDateTime::currentDateTimeUtc())));
}

bool PaneCopy::append(const QByteArray& bytes) {
    QFile file(log());
    if (!file.open(QIODevice::ReadWrite, QFile::ReadOwner | QFile::WriteOwner))
        return false;
    // What lies beyond was appended by a program that did not live to store its record, and is about to come again.
    if (file.size() > m_size && !file.resize(m_size))
        return false;
    if (!file.seek(file.size()) || file.write(bytes) != bytes.size() || !file.flush())
        return false;
    m_size = file.size();
    if (m_size <= kLargest || !file.seek(m_size - kLargest / 2))
        return true;
    QByteArray kept = file.readAll();
    kept.replace(0, kept.indexOf('\n') + 1, "[Trainwatch: older output was dropped at the size limit]\n");
    m_size = replaceStored(log(), kept) ? m_size : kept.size();
    return true;
}

bool PaneCopy::save(const Record& record, const QString& text) {
    for (const QString& line : text.split(u'\n')) // A later line may name a secret that an earlier one has bare.
        learnSecrets(view(line.toUtf8()));
    const QStringList masked = mapped(text.split(u'\n'), [](const QString& line) { return maskSecrets(line); });
    if (!append(masked.join(u'\n').toUtf8()))
        return false;
    m_record = record;
    if (const QByteArray json = paneRecordAsJson(record, m_size); std::exchange(m_stored, json) != json)
        return !replaceStored(recordFile(), json);
    QFile file(recordFile());
    return file.open(QIODevice::ReadOnly) &&
           file.setFileTime(QDateTime::currentDateTimeUtc(), QFileDevice::FileModificationTime);
}

void PaneCopy::end() {
    if (m_record && !m_record->isTask)
        QFile::remove(log());
    QFile::remove(recordFile());
    m_record.reset();
}

QList<ProcessId> PaneCopy::tidyAndListOpen(const Host& host) {
    const QDir folder(paneFolderOf(host));
    const QStringList records = folder.entryList({u"tmux-*.json"_s}, QDir::Files);
    const QDateTime oldest = QDateTime::currentDateTimeUtc().addDays(-kDaysKept);
    qint64 total = 0;
    for (const QFileInfo& file : folder.entryInfoList({u"tmux-*.log"_s}, QDir::Files, QDir::Time)) {
        if (records.contains(file.baseName() + ".json"_L1))
            continue;
        total += file.size();
        if (total > kLargestTotal || file.lastModified() < oldest)
            QFile::remove(file.filePath());
    }
    return mapped(records, [&](const QString& name) {
        const QStringList parts = name.section(u'.', 0, 0).split(u'-');
        return ProcessId{parts.value(1).toLongLong(), parts.value(2).toULongLong(), host.serial()};
    });
}

} // namespace tw
