// Translates a process's paths into the host's, also for a process in a container, and finds where its output goes.
#include "hosts/procfs/linux_process_table.h"

#include "base/lists.h"
#include "base/paths.h"
#include "hosts/output_trace.h"

namespace tw {
namespace {

constexpr int kMaxLinks = 40;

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
        const QString next = cleanPath(joinPath(resolved, pending.takeFirst()));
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
    return cleanPath(root + inside);
}

Output LinuxProcessTable::outputOf(const Process& process, const QList<Process>& everyone) const {
    const auto linkOf = [this](const Process& each, const QString& name) { return readLinkInside(each.id.pid, name); };
    const auto inputOf = [](const Process& each) { return proc::pathOf(each.id.pid, u"fd/0"_s); };
    return traceOutput(
        process, everyone,
        {.host = m_host,
         .table = *this,
         .targetOf = [&](const Process& each, int number) { return linkOf(each, u"fd/%1"_s.arg(number)); },
         .inputsOf = [&](const QList<Process>& all) { return readLinks(mapped(all, inputOf)); },
         .workingFolderOf = [&](const Process& each) { return linkOf(each, u"cwd"_s); }});
}

} // namespace tw
