// Translates a process's paths into the host's, also for a process in a container, and finds where its output goes.
#include "hosts/procfs/linux_process_table.h"

#include "base/lists.h"
#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kMaxLinks = 40;
constexpr int kMaxPipeStages = 4;

} // namespace

QString LinuxProcessTable::readLinkInside(qint64 pid, const QString& name) const {
    const QStringList links = readLinks({proc::pathOf(pid, name), proc::pathOf(pid, u"root"_s)});
    return proc::insideRoot(links[0], links[1]);
}

/// Follows links as the owner of `root` would: an absolute link starts again at its root, not at ours.
QString LinuxProcessTable::resolveInside(const QString& root, const QString& path) const {
    QStringList pending = path.split(u'/', Qt::SkipEmptyParts);
    QString resolved = u"/"_s;
    for (int links = 0; !pending.isEmpty();) {
        const QString next = QDir::cleanPath(joinPath(resolved, pending.takeFirst()));
        if (next == "/.."_L1)
            continue;
        const QString target = readLinks({root + next}).first();
        if (target.isEmpty() || ++links > kMaxLinks) {
            resolved = next;
            continue;
        }
        pending = target.split(u'/', Qt::SkipEmptyParts) + pending;
        if (target.startsWith(u'/'))
            resolved = u"/"_s;
    }
    return resolved;
}

/// Where one descriptor leads, learnt without opening it.
Output LinuxProcessTable::outputAt(const Process& process, const QString& descriptor) const {
    const QString target = readLinkInside(process.id.pid, "fd/"_L1 + descriptor);
    if (target.startsWith("pipe:"_L1) || target.startsWith("socket:"_L1))
        return {Output::Pipe, target};
    if (target.startsWith("/dev/pts/"_L1) || target.startsWith("/dev/tty"_L1) || target == "/dev/console"_L1)
        return {Output::Terminal, {}};
    if (target == "/dev/null"_L1)
        return {Output::Discarded, {}};
    if (!target.startsWith(u'/'))
        return {};
    const QString path = pathOf(process, target);
    return m_host.has(path, FileInfo::File) ? Output{Output::File, path} : Output{};
}

/// The first regular file among the arguments of a `tee`. Its descriptors would include whatever it inherited.
QString LinuxProcessTable::fileOfTee(const Process& reader) const {
    if (baseName(reader.argv.value(0)) != "tee"_L1)
        return {};
    const QString folder = readLinkInside(reader.id.pid, u"cwd"_s);
    for (const QString& word : reader.argv.mid(1)) {
        if (word.startsWith(u'-') || (word.startsWith("/dev/"_L1) && !word.startsWith("/dev/shm/"_L1)))
            continue;
        if (QString path = pathOf(reader, joinPath(folder, word)); m_host.has(path, FileInfo::File))
            return path;
    }
    return {};
}

/// Follows a pipe to the process that reads it, and on to the file that one writes.
Output LinuxProcessTable::behindPipe(const QString& pipe, const QList<Process>& everyone, int stage) const {
    Output best{Output::Pipe, {}};
    const QStringList inputs =
        readLinks(mapped(everyone, [](const Process& each) { return proc::pathOf(each.id.pid, u"fd/0"_s); }));
    for (qsizetype index = 0; const Process& reader : everyone) {
        if (inputs[index++] != pipe)
            continue;
        // Some loggers copy the output into a Python temporary file, which they delete at the end.
        static const QRegularExpression temporary(uR"(/tmp[a-z\d_]{8}$)"_s);
        if (const QString file = fileOfTee(reader); !file.isEmpty() && !temporary.match(file).hasMatch())
            return {Output::File, file};
        Output output = outputAt(reader, u"1"_s);
        if (output.kind == Output::Pipe && stage < kMaxPipeStages)
            output = behindPipe(output.path, everyone, stage + 1);
        if (output.kind == Output::File)
            return output;
        if (output.kind == Output::Terminal)
            best = output;
    }
    return best;
}

QString LinuxProcessTable::pathOf(const Process& process, const QString& path) const {
    const qint64 pid = process.id.pid;
    const QString root = proc::pathOf(pid, u"root"_s);
    const QStringList links = readLinks({root, proc::pathOf(pid, u"ns/mnt"_s), u"/proc/self/ns/mnt"_s});
    const QString& rootHere = links[0];
    const bool sharesMounts = links[1] == links[2];
    if (rootHere.isEmpty() || (sharesMounts && rootHere == "/"_L1))
        return m_host.canonical(path);

    // A candidate is right if it has the same inode. The path may not exist yet, so its nearest ancestor is compared.
    const QString inside = resolveInside(root, path);
    QString anchor = inside;
    while (anchor != "/"_L1 && !m_host.stat(root + anchor))
        anchor = parentOf(anchor);
    const auto original = m_host.stat(root + anchor);
    const QList<QByteArray> mounts = readProcFiles({proc::pathOf(pid, u"mountinfo"_s), u"/proc/self/mountinfo"_s});
    const QStringList candidates =
        QStringList{anchor, rebase(anchor, u"/"_s, rootHere)} +
        proc::translatePath(anchor, proc::parseMounts(mounts[0]), proc::parseMounts(mounts[1]));
    for (const QString& candidate : candidates) {
        if (const auto here = m_host.stat(candidate); original && here && here->isSameFile(*original))
            return m_host.canonical(rebase(inside, anchor, candidate));
    }
    return QDir::cleanPath(root + inside);
}

Output LinuxProcessTable::outputOf(const Process& process, const QList<Process>& everyone) const {
    Output best;
    for (const QString& descriptor : {u"2"_s, u"1"_s}) { // Bars, messages and tracebacks go to standard error.
        Output output = outputAt(process, descriptor);
        if (output.kind == Output::Pipe)
            output = behindPipe(output.path, everyone, 1);
        if (output.kind == Output::File && best.kind == Output::File)
            best.otherPath = output.path == best.path ? QString() : output.path;
        else if (output.kind == Output::File || best.kind == Output::Unknown)
            best = output;
    }
    return best;
}

} // namespace tw
