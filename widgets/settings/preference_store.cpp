#include "settings/preference_store.h"

#include <QTimer>

namespace tw {

PreferenceStore::PreferenceStore(QString path, const Preferences& stored, QObject* parent)
    : QObject(parent), values(stored), m_path(std::move(path)), m_stored(std::make_shared<Preferences>(stored)),
      m_reported(stored.problem) {
    if (stored.problem) // Later, since opening a path clears the window's message.
        QTimer::singleShot(0, this, [this, problem = *stored.problem] { emit problemArose(problem); });
}

void PreferenceStore::save() {
    emit aboutToSave();
    if (m_path.isEmpty())
        return;
    // Each save writes only its own changes, so saves must run in order.
    const auto done = std::make_shared<std::promise<void>>();
    executor().submit(
        this,
        [preferences = values, overwrites = overwritesComparison, stored = m_stored, path = m_path, done,
         previous = std::exchange(m_lastSave, done->get_future().share())] {
            if (previous.valid())
                previous.wait();
            if (overwrites)
                stored->comparison = {};
            const SaveOutcome saved = preferences.save(path, *stored);
            if (saved.isSaved)
                *stored = preferences;
            done->set_value();
            return saved.problem;
        },
        [this](const std::optional<Problem>& problem) {
            if (std::exchange(m_reported, problem) != problem && problem)
                emit problemArose(*problem);
        },
        Executor::Essential);
}

} // namespace tw
