#pragma once

#include "engine/engine.h"
#include "jobs/keyed_list_model.h"
#include "jobs/run_list_row.h"

#include <QTimer>

namespace tw {

struct Sweep;

/// The listed runs under their projects. Projects are in alphabetical order, and in each the newest start comes first.
/// The runs of a sweep share a row, which can be opened.
class RunListModel final : public KeyedListModel<RunListRow> {
    Q_OBJECT
public:
    RunListModel(const Engine* engine, QObject* parent);

    /// Lists only the runs that match every word, with nothing folded.
    void setSearch(const QString& text);
    /// Folds or unfolds a project or a sweep.
    void setOpen(const RunListRow& row, bool isOpen);
    /// Unfolds whatever hides the run.
    void reveal(const RunId& id);
    [[nodiscard]] QStringList foldedProjects() const;
    void setFoldedProjects(const QStringList& projects);
    /// Keeps the rows where they are for a moment, as while the pointer moves over them.
    void holdBriefly();
    /// Shows any change that is waiting.
    void arrange();
    [[nodiscard]] bool isIdle() const { return !m_isStale; }

    /// The runs that match the search, in order, whether folded away or not.
    [[nodiscard]] RunIds listedIds() const;
    [[nodiscard]] QList<SummaryPtr> runsOf(const RunListRow& row) const;
    /// A run's note and tags, or a sweep's count and best result.
    [[nodiscard]] QString secondLineOf(const RunListRow& row) const;

    /// The palette index of each compared run, by its id.
    void setColours(const QMap<RunId, int>& colours);
    [[nodiscard]] const QMap<RunId, int>& colours() const { return m_colours; }
    /// Remembers the values in which the compared runs differ, if they are one whole sweep and their folders are only
    /// numbered. Lists do not read settings, so they learn them from a comparison.
    void learnSettings(const Sweep& sweep);
    /// What follows the name: a count of runs, the values that learnSettings() found, or the start.
    [[nodiscard]] QString asideOf(const RunListRow& row) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

signals:
    void aboutToArrange();
    void arranged();

private:
    /// All that decides where a run's row is, and how tall.
    struct Place {
        RunId id;
        QString project;
        QString sweepKey; ///< The key that its sweep's row has, if enough runs share it.
        qint64 startedMs = 0;
        bool hasNote = false;
        bool isMatch = true;

        bool operator==(const Place&) const = default;
    };

    void setRun(const RunId& id, const SummaryPtr& run);
    void arrangeSoon();
    [[nodiscard]] bool matches(const RunSummary& run) const;
    [[nodiscard]] QList<Place> sortedMatches() const;
    [[nodiscard]] QList<RunListRow> rowsOfProject(const QList<Place>& places) const;

    const Engine* m_engine;
    QHash<RunId, Place> m_places;
    QStringList m_words;
    QSet<QString> m_foldedProjects;
    QSet<QString> m_openSweeps;
    QMap<RunId, int> m_colours;
    QHash<RunId, QString> m_settingValues;
    bool m_isStale = false;
    QTimer m_arranging;
};

} // namespace tw
