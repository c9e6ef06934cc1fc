#pragma once

#include "base/clock.h"
#include "base/executor.h"
#include "engine/run_store.h"

#include <QSet>

namespace tw {

/// The remembered runs, kept in step with their file and with the folders around them, without ever blocking.
class CatalogSync : public QObject {
    Q_OBJECT
public:
    /// Unless `isListed`, nobody sees the remembered runs: it looks for no new ones, and reports only failed edits.
    CatalogSync(HostPtr host, RunStore store, bool isListed);
    ~CatalogSync() override;
    Q_DISABLE_COPY_MOVE(CatalogSync)

    [[nodiscard]] const RunCatalog& catalog() const { return m_catalog; }
    [[nodiscard]] bool isLoaded() const { return m_isLoaded; }

    /// Takes effect at once, and reaches the file soon after.
    void edit(const RunStore::Edit& change);
    /// Does nothing for a run that is not remembered.
    void editRecord(const QString& path, const std::function<void(RunRecord&)>& change);
    /// Saves edits, and picks up what other Trainwatch programs have stored. Once a minute it also looks around.
    void sync();
    /// Looks beside the remembered runs for runs that have appeared since.
    void lookAround();
    /// Has it look there too, for runs from ten minutes ago on.
    void alsoLookIn(const QString& folder);

signals:
    void changed();
    void problemArose(const tw::Problem& problem);

private:
    void take(RunStore::Outcome outcome, bool hasEdits);
    void visitNextFolders();

    HostPtr m_host;
    RunStore m_store;
    bool m_isListed;
    RunCatalog m_catalog;
    QList<RunStore::Edit> m_unsaved;
    Problems m_reported;
    Deadline m_lookDue;
    QMap<QString, qint64> m_furtherFolders; ///< Like RunCatalog::folders, but not stored.
    QMap<QString, qint64> m_foldersToVisit;
    QSet<QString> m_foldersInFlight;
    bool m_isLoaded = false;
    FileInfo m_stamp; ///< Of the file, just before it was last read.
    bool m_isSyncing = false;
    std::shared_future<void> m_syncEnd; ///< Ready once the latest sync() no longer uses the file.
    bool m_isFileBehind = false; ///< It cannot take edits, as a newer release's cannot, so memory is the fuller copy.
};

} // namespace tw
