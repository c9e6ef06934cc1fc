// How a process's paths and output look from here, also when it is in a container.
#include "base/paths.h"
#include "hosts/linux/linux_host.h"
#include "hosts/linux/mounts.h"
#include "hosts/linux/proc_text.h"
#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kMaxLinks = 40;
constexpr int kMaxPipeStages = 4;

QString readLinkInside(const LinuxHost& host, qint64 pid, const QString& name) {
    const QStringList links = host.readLinks({proc::pathOf(pid, name), proc::pathOf(pid, u"root"_s)});
    return proc::insideRoot(links[0], links[1]);
}

/// Follows links as the owner of `root` would: an absolute link starts again at its root, not at ours.
QString resolveInside(const LinuxHost& host, const QString& root, const QString& path) {
    QStringList pending = path.split(u'/', Qt::SkipEmptyParts);
    QString resolved = u"/"_s;
    for (int links = 0; !pending.isEmpty();) {
        const QString next = QDir::cleanPath(joinPath(resolved, pending.takeFirst()));
        if (next == "/.."_L1)
            continue;
        const QString target = host.readLinks({root + next}).first();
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
Output outputAt(const LinuxHost& host, const Process& process, const QString& descriptor) {
    const QString target = readLinkInside(host, process.id.pid, "fd/"_L1 + descriptor);
    if (target.startsWith("pipe:"_L1) || target.startsWith("socket:"_L1))
        return {Output::Pipe, target};
    if (target.startsWith("/dev/pts/"_L1) || target.startsWith("/dev/tty"_L1) || target == "/dev/console"_L1)
        return {Output::Terminal, {}};
    if (target == "/dev/null"_L1)
        return {Output::Discarded, {}};
    if (!target.startsWith(u'/'))
        return {};
    const QString path = host.pathOf(process, target);
    return host.has(path, FileInfo::File) ? Output{Output::File, path} : Output{};
}

/// The first regular file among the arguments of a `tee`. Its descriptors would include whatever it inherited.
QString fileOfTee(const LinuxHost& host, const Process& reader) {
    if (baseName(reader.argv.value(0)) != "tee"_L1)
        return {};
    const QString folder = readLinkInside(host, reader.id.pid, u"cwd"_s);
    for (const QString& word : reader.argv.mid(1)) {
        if (word.startsWith(u'-') || (word.startsWith("/dev/"_L1) && !word.startsWith("/dev/shm/"_L1)))
            continue;
        if (QString path = host.pathOf(reader, joinPath(folder, word)); host.has(path, FileInfo::File))
            return path;
    }
    return {};
}

/// Follows a pipe to the process that reads it, and on to the file that one writes.
Output behindPipe(const LinuxHost& host, const QString& pipe, const QList<Process>& everyone, int stage) {
    Output best{Output::Pipe, {}};
    QStringList paths;
    for (const Process& process : everyone)
        paths += proc::pathOf(process.id.pid, u"fd/0"_s);
    const QStringList inputs = host.readLinks(paths);
    for (qsizetype index = 0; const Process& reader : everyone) {
        if (inputs[index++] != pipe)
            continue;
        // Sacred copies its output into a temporary file of Python's, and deletes that at the end.
        static const QRegularExpression temporary(uR"(/tmp[a-z\d_]{8}$)"_s);
        if (const QString file = fileOfTee(host, reader); !file.isEmpty() && !temporary.match(file).hasMatch())
            return {Output::File, file};
        Output output = outputAt(host, reader, u"1"_s);
        if (output.kind == Output::Pipe && stage < kMaxPipeStages)
            output = behindPipe(host, output.path, everyone, stage + 1);
        if (output.kind == Output::File)
            return output;
        if (output.kind == Output::Terminal)
            best = output;
    }
    return best;
}

} // namespace

QString LinuxHost::pathOf(const Process& process, const QString& path) const {
    const qint64 pid = process.id.pid;
    const QString root = proc::pathOf(pid, u"root"_s);
    const QStringList links = readLinks({root, proc::pathOf(pid, u"ns/mnt"_s), u"/proc/self/ns/mnt"_s});
    const QString& rootHere = links[0];
    const bool sharesMounts = links[1] == links[2];
    if (rootHere.isEmpty() || (sharesMounts && rootHere == "/"_L1))
        return canonical(path);

    // Candidates are proved by identity, which needs a file that exists: the path's nearest such ancestor.
    const QString inside = resolveInside(*this, root, path);
    QString anchor = inside;
    while (anchor != "/"_L1 && !stat(root + anchor))
        anchor = parentOf(anchor);
    const auto original = stat(root + anchor);
    const QList<QByteArray> mounts = readProcFiles({proc::pathOf(pid, u"mountinfo"_s), u"/proc/self/mountinfo"_s});
    const QStringList candidates = QStringList{anchor, rebase(anchor, u"/"_s, rootHere)} +
                                   translatePath(anchor, parseMounts(mounts[0]), parseMounts(mounts[1]));
    for (const QString& candidate : candidates) {
        if (const auto here = stat(candidate); original && here && here->isSameFile(*original))
            return canonical(rebase(inside, anchor, candidate));
    }
    return QDir::cleanPath(root + inside);
}

Output LinuxHost::outputOf(const Process& process, const QList<Process>& everyone) const {
    Output best;
    for (const QString& descriptor : {u"2"_s, u"1"_s}) { // Bars, messages and tracebacks go to standard error.
        Output output = outputAt(*this, process, descriptor);
        if (output.kind == Output::Pipe)
            output = behindPipe(*this, output.path, everyone, 1);
        if (output.kind == Output::File && best.kind == Output::File)
            best.otherPath = output.path == best.path ? QString() : output.path;
        else if (output.kind == Output::File || best.kind == Output::Unknown)
            best = output;
    }
    return best;
}

} // namespace tw
