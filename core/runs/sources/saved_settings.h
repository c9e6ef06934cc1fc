#pragma once

#include "discovery/run_folder.h"

namespace tw {

/// Follows the settings that a trainer saves with its weights. For a job with no logger they are the only record of
/// them.
class SavedSettings {
public:
    /// True if anything may differ.
    bool poll(const Host& host, const Trainer& trainer, const RunListing& listing,
              const std::map<QString, Result<FileInfo>>& infos);

    /// With secrets masked.
    [[nodiscard]] const QVariantMap& settings() const { return m_settings; }
    [[nodiscard]] const Problems& problems() const { return m_problems; }

private:
    QMap<QString, FileInfo> m_files; ///< By name.
    QVariantMap m_settings;
    Problems m_problems;
};

} // namespace tw
