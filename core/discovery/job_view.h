#pragma once

#include "discovery/process_trees.h"
#include "discovery/run_candidates.h"

#include <QMap>

namespace tw {

/// Reads what one job's processes and files say of it. It owns all that it uses, so a hung thread can keep a copy.
class JobView {
public:
    JobView(HostPtr host, JobTree tree, Reasons reasons);

    /// What the processes alone tell. This touches none of the job's files.
    [[nodiscard]] Task outline() const;
    /// The outline with its configuration file, log and logging folder. `known` are its flags as they were when it was
    /// first seen: people edit the file to start the next job, so it is read only once.
    [[nodiscard]] Task describe(const QList<Process>& everyone, const std::optional<Flags>& known) const;
    [[nodiscard]] RunQuery query(const Task& described) const;

    /// With secrets masked.
    [[nodiscard]] QList<Process> processes() const;

private:
    /// The host's name for one of the job's paths. Empty for an empty path, and for one relative to a hidden folder.
    [[nodiscard]] QString onHost(QString path) const;
    /// Where the trainer keeps results apart from the output folder, as under Ray. Empty until that folder exists.
    [[nodiscard]] QString resultsFolder(const Task& task) const;
    /// The settings in the file, if it has not changed since the job began.
    [[nodiscard]] Result<QVariantMap> readConfigFile(const QString& named) const;
    /// The last time that a link in the file's path was made, or a folder in its path was moved.
    [[nodiscard]] qint64 lastRedirectionOf(const QString& named) const;
    [[nodiscard]] qint64 topPid() const { return m_tree.top.process.id.pid; }
    [[nodiscard]] JobPlan planOf(const Flags& flags) const;
    void setFlags(Task& task, const Flags& flags) const;

    HostPtr m_host;
    JobTree m_tree;
    ProcessDetails m_details;
    Reasons m_reasons;
};

/// The variables that change how a job trains, and that a command to resume it must set again. Secrets are masked,
/// and those of all the other variables are learned too.
[[nodiscard]] QMap<QString, QString> variablesThatMatter(const QMap<QString, QString>& environment);

} // namespace tw
