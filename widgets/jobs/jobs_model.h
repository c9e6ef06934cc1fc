#pragma once

#include "engine/engine.h"
#include "jobs/job_row.h"
#include "jobs/keyed_list_model.h"

#include <QTimer>

namespace tw {

/// The jobs that are live or queued, and those that ended since the user last looked, in groups.
class JobsModel final : public KeyedListModel<JobRow> {
    Q_OBJECT
public:
    struct Job {
        RunId id;
        SummaryPtr run;
        Verdict::Kind kind = Verdict::Unknown;
        JobRow::Group group = JobRow::Running;
    };

    /// Runs that ended after `lookedMs` are listed until markAsSeen().
    JobsModel(const Engine* engine, qint64 lookedMs, QObject* parent);

    void setListsOtherUsers(bool lists);
    /// While the rows are held, each keeps its place and shows its job's newest state there.
    void setHeld(bool isHeld);
    void markAsSeen();
    /// The ends of these runs are news whenever they wrote last, since a job may hang for long before it ends.
    void setLiveAtLook(const QStringList& ids);
    [[nodiscard]] QStringList liveIds() const;

    /// In the order that the rows have when they are not held.
    [[nodiscard]] const QList<Job>& jobs() const { return m_ordered; }
    [[nodiscard]] int countOf(JobRow::Group group) const {
        return int(std::ranges::count(m_ordered, group, &Job::group));
    }
    [[nodiscard]] bool hasUnseen() const;
    [[nodiscard]] qint64 lookedMs() const { return m_lookedMs; }
    /// False while a change waits to be shown.
    [[nodiscard]] bool isIdle() const { return !m_arranging.isActive(); }

    /// Null for a heading, and for a held row whose run is gone.
    [[nodiscard]] SummaryPtr runOf(const JobRow& row) const;
    /// What the row's button does. NoAction if it has none.
    [[nodiscard]] Verdict::Action actionOf(const JobRow& row) const;
    [[nodiscard]] QString actionTextOf(const JobRow& row) const;
    [[nodiscard]] static QString titleOf(JobRow::Group group);

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

signals:
    /// jobs() has changed.
    void arranged();

private:
    void setRun(const RunId& id);
    [[nodiscard]] std::optional<JobRow::Group> groupOf(const RunId& id, const RunSummary& run,
                                                       const Verdict& verdict) const;
    void regroupAll();
    void arrange();
    [[nodiscard]] QList<JobRow> groupedRows() const;
    [[nodiscard]] QList<JobRow> heldRows() const;

    const Engine* m_engine;
    QHash<RunId, Job> m_jobs;
    QList<Job> m_ordered;
    /// For the runs that were seen live or marked as seen since the start: whether their end is news. The others are
    /// judged by their files' times, which come from their host's clock.
    QHash<RunId, bool> m_isEndNews;
    qint64 m_lookedMs;
    bool m_listsOtherUsers = false;
    bool m_isHeld = false;
    QTimer m_arranging;
};

} // namespace tw
