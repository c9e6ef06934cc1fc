#pragma once

#include "base/executor.h"
#include "settings/preferences.h"

#include <future>

namespace tw {

/// Holds one window's choices, and saves them on a worker. What could not be saved goes with the next attempt.
class PreferenceStore : public QObject {
    Q_OBJECT
public:
    /// `stored` are the choices as they were read. With an empty path nothing is written.
    PreferenceStore(QString path, const Preferences& stored, QObject* parent);

    void save();

    Preferences values;
    /// Writes values.comparison even if it is unchanged, over what another window may have written meanwhile.
    bool overwritesComparison = false;

signals:
    /// For what is not kept up to date in `values`, such as the size of the window.
    void aboutToSave();
    void problemArose(const tw::Problem& problem);

private:
    QString m_path;
    std::shared_ptr<Preferences> m_stored; ///< Used by one save at a time.
    std::optional<Problem> m_reported;
    std::shared_future<void> m_lastSave;
};

} // namespace tw
