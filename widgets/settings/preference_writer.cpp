#include "settings/preference_writer.h"

namespace tw {

void PreferenceWriter::save(const Preferences& preferences, bool claimsComparison) {
    if (m_path.isEmpty())
        return;
    // Each save writes only its own changes, so they must land in order.
    const auto done = std::make_shared<std::promise<void>>();
    executor().submit(
        this,
        [preferences, claimsComparison, stored = m_stored, path = m_path, done,
         previous = std::exchange(m_lastSave, done->get_future().share())] {
            if (previous.valid())
                previous.wait();
            if (claimsComparison)
                stored->comparison = {};
            const Preferences::Saved saved = preferences.save(path, *stored);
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
