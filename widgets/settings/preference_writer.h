#pragma once

#include "base/executor.h"
#include "settings/preferences.h"

#include <future>

namespace tw {

/// Saves one window's choices off its thread. What could not be saved goes with the next attempt.
class PreferenceWriter : public QObject {
    Q_OBJECT
public:
    /// `stored` are as they were read. With an empty path nothing is written.
    PreferenceWriter(QString path, const Preferences& stored)
        : m_path(std::move(path)), m_stored(std::make_shared<Preferences>(stored)), m_reported(stored.problem) {}

    /// With `claimsComparison`, that is written even if unchanged, whatever another window wrote meanwhile.
    void save(const Preferences& preferences, bool claimsComparison);

signals:
    void problemArose(const tw::Problem& problem);

private:
    QString m_path;
    std::shared_ptr<Preferences> m_stored; ///< Used by one save at a time.
    std::optional<Problem> m_reported;
    std::shared_future<void> m_lastSave;
};

} // namespace tw
