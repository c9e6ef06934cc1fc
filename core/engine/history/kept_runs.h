#pragma once

#include "base/clock.h"
#include "engine/history/history_store.h"

#include <QTimer>

#include <future>

namespace tw {

/// Stores the readings of one remote host's runs, and gives them back while the host is out of reach. It never blocks.
class KeptRuns : public QObject {
    Q_OBJECT
public:
    KeptRuns(QString hostName, HistoryStore store);
    /// Hands what is unsaved to the executor as essential work.
    ~KeptRuns() override;
    Q_DISABLE_COPY_MOVE(KeptRuns)

    /// Takes a whole reading. Unless `isReadInFull`, its curves are those that a list has sampled.
    void keep(const QString& key, const DetailPtr& run, bool isReadInFull);
    void forget(const QString& key);
    /// Saves all that is unsaved now, and frees the copies that were loaded.
    void noteLinkChange();

    /// The latest `reading` if that is enough, and otherwise the stored copy. If that has to be loaded first, loaded()
    /// follows. Null if there is neither.
    [[nodiscard]] SummaryPtr lastKnown(const QString& key, const SummaryPtr& reading, bool wantsCurves);
    [[nodiscard]] bool isLoading() const { return !m_wanted.isEmpty(); }

signals:
    void loaded(const QString& key);

private:
    struct Unsaved {
        DetailPtr run; ///< Null removes the copy.
        bool isReadInFull = false;
        bool isSummarySaved = false;
        bool savesDetails = false;
    };
    struct Loaded {
        SummaryPtr run;
        bool wantedCurves = false;
    };
    struct Exchange {
        QMap<QString, qint64> detailBytes;
        bool isSaved = true;
        QMap<QString, Loaded> loaded;
    };

    /// Saves what is due and then loads what is wanted, as one piece of work at a time.
    void sync();
    [[nodiscard]] QMap<QString, Unsaved> takeDue();
    void take(const Exchange& done, const QMap<QString, Unsaved>& due);
    [[nodiscard]] static Exchange exchange(const HistoryStore& store, const QString& host,
                                           const QMap<QString, Unsaved>& due, const QMap<QString, bool>& wanted);

    QString m_hostName;
    HistoryStore m_store;
    QMap<QString, Unsaved> m_unsaved;
    QMap<QString, Deadline> m_detailsDue;
    QMap<QString, bool> m_wanted; ///< Whether each is wanted with its curves.
    QMap<QString, Loaded> m_loaded;
    bool m_isSyncing = false;
    std::shared_future<void> m_syncEnd; ///< Ready once the latest sync() no longer uses the store.
    Deadline m_saveDue;
    QTimer m_timer{this};
};

} // namespace tw
