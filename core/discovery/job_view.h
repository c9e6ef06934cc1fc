#pragma once

#include "discovery/process_trees.h"
#include "discovery/run_candidates.h"

namespace tw {

/// One job's view of the host. It owns all that it uses, so it can be handed to a thread that may never return.
class JobView {
public:
    JobView(HostPtr host, JobTree tree);

    /// What the processes alone tell. This touches none of the job's files.
    [[nodiscard]] Task outline() const;
    /// The outline with its configuration file, log and logging folder. `known` are its flags as they were when it was
    /// first seen: people edit the file to start the next job, so it is read only once.
    [[nodiscard]] Task describe(const QList<Process>& everyone, const std::optional<Flags>& known) const;
    [[nodiscard]] RunQuery query(const Task& described) const;

    /// With secrets masked.
    [[nodiscard]] QList<Process> processes() const;

private:
    /// Empty if the path is, or is relative to a folder that cannot be seen.
    [[nodiscard]] QString onHost(QString path) const;
    /// Empty until it exists.
    [[nodiscard]] QString resultsFolder(const Task& task) const;
    /// The settings in the file, if it has not changed since the job began.
    [[nodiscard]] Result<QVariantMap> readConfigFile(const QString& named) const;
    /// When a link on the way to that file was last made, or a folder on the way moved.
    [[nodiscard]] qint64 lastRedirectionOf(const QString& named) const;
    [[nodiscard]] JobPlan planOf(const Flags& flags) const;
    void setFlags(Task& task, const Flags& flags) const;

    HostPtr m_host;
    JobTree m_tree;
    ProcessDetails m_details;
};

} // namespace tw
