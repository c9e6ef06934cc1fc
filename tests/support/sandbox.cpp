#include "support/sandbox.h"
#include "platform/files.h"

#include "base/json_writer.h"
#include "runs/log/log_index.h"
#include "support/event_encoding.h"

#include <QDirIterator>
#include <QThread>

#include <filesystem>

#include <zlib.h>

namespace tw::test {
namespace {

QString put(const QString& path, const QByteArray& bytes, QIODevice::OpenMode mode) {
    QDir().mkpath(parentOf(path));
    QFile file(path);
    if (!file.open(mode) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
    return path;
}

QString dumpPoint(const Point& point) {
    return u"%1:%2 "_s.arg(point.step).arg(QString::fromStdString(exactNumber(point.value)));
}

} // namespace

QList<qint64> SandboxHost::pids() const {
    QList<qint64> inside = LocalProcessTable::pids();
    inside.removeIf([this](qint64 pid) {
        const auto found = LocalProcessTable::process(pid);
        return !found || (!isWithin(found->argv.value(0), m_root) && !isWithin(inspect(*found).workingFolder, m_root));
    });
    return inside;
}

Result<QList<FileInfo>> SandboxHost::list(const QString& folder) const {
    while (isHanging && baseName(folder) == "hanging")
        QThread::msleep(20);
    return folder == deniedPath ? Problem{Problem::Denied, folder} : LocalHost::list(folder);
}

Result<qint64> SandboxHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    while (isHanging && offset / kMiB == 1 && std::ssize(into) > 64 * kKiB && baseName(path).startsWith("hanging"))
        QThread::msleep(20);
    bytesRead += qint64(into.size());
    return path == deniedPath ? Problem{Problem::Denied, path} : LocalHost::read(path, offset, into);
}

Delivery SandboxHost::signal(const ProcessId& id, Signal signal) const {
    return refusesSignals ? Delivery::Refused : LocalProcessTable::signal(id, signal);
}

Sandbox::Sandbox() : m_root(platform::realPath(m_folder.path()).value()) {}

QString Sandbox::path(const QString& relative) const { return QDir::cleanPath(joinPath(m_root, relative)); }

QString Sandbox::write(const QString& relative, const QByteArray& bytes) const {
    return put(path(relative), bytes, QIODevice::WriteOnly);
}

QString Sandbox::append(const QString& relative, const QByteArray& bytes) const {
    return put(path(relative), bytes, QIODevice::Append);
}

void Sandbox::replace(const QString& relative, const QByteArray& bytes) const {
    const QString file = path(relative);
    const QString copy = write(parentOf(file) + "/." + baseName(file) + ".Xy12ab", bytes);
    std::filesystem::rename(copy.toStdU16String(), file.toStdU16String());
}

QString Sandbox::writeCheckpoint(const QString& relative) const {
    const QByteArray header = QByteArray("{\"w\": {\"data_offsets\": [0, 1000]}}").leftJustified(64);
    write(relative + "/model.safetensors", QByteArray("\x40\0\0\0\0\0\0\0", 8) + header + QByteArray(1000, 0));
    write(relative + "/optimizer.pt", QByteArray(2000, 0));
    write(relative + "/scheduler.pt", "x");
    write(relative + "/trainer_state.json", "{}");
    return path(relative);
}

QString Sandbox::copyRun(const QString& name) const {
    const QDir source(dataPath("runs/" + name));
    for (QDirIterator files(source.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString file = files.next();
        write(name + '/' + source.relativeFilePath(file), readFile(file));
    }
    return path(name + '/' + source.entryList({"v*"}).value(0));
}

DetailPtr Sandbox::load(const QString& folder, const QString& log) const {
    return RunReader(host).load(contextFor(path(folder), log));
}

LogText Sandbox::logOf(const QByteArray& bytes) const {
    LogIndex index(host, write("indexed.log", bytes));
    index.advance(kGiB);
    return index.text();
}

QString dataPath(const QString& relative) { return QString::fromUtf8(TEST_DATA "/") + relative; }

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

RunContext contextFor(const QString& folder, const QString& log) {
    RunContext context;
    context.record.location = {folder, log};

    return context;
}

QByteArray lossRecords(qint64 first, qint64 last, float value, double start) {
    QByteArray bytes;
    for (qint64 step = first; step <= last; ++step)
        bytes += encode::scalarRecord(start + double(step), step, "train/loss", value);
    return bytes;
}

QString dump(const Series& series) {
    QString text;
    series.forEach([&](const Point& point) { text += dumpPoint(point); });
    return text.trimmed();
}

QString dump(const Curves& curves) {
    QString text;
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        text += curve.key() + " = " + dump(curve->line) + " | ";
        for (const Point& point : curve->setAside())
            text += dumpPoint(point);
        text += '\n';
    }
    return text;
}

QStringList textsOf(const LogRows& rows) {
    QStringList texts;
    for (const LogRow& row : rows)
        texts += row.display();
    return texts;
}

QString drawing(const QString& name, int done, int total) {
    return u"%1%2%|██  | %3/%4 [%5<00:01,  2.00it/s]"_s.arg(name.isEmpty() ? name : name + ": ")
        .arg(100 * done / total, 3)
        .arg(done)
        .arg(total)
        .arg(QTime(0, 0).addSecs(done).toString(done < 3600 ? "mm:ss" : "H:mm:ss"));
}

QByteArray gzipped(const QByteArray& bytes) {
    constexpr int kGzipFormat = MAX_WBITS + 16;
    z_stream stream{};
    deflateInit2(&stream, 6, Z_DEFLATED, kGzipFormat, 8, Z_DEFAULT_STRATEGY);
    QByteArray packed(qsizetype(deflateBound(&stream, uLong(bytes.size()))), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.constData());
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = uInt(packed.size());
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        qFatal("Cannot compress");
    packed.chop(stream.avail_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace tw::test
