#pragma once

#include "engine/notices/user_rules.h"
#include "hosts/local/stored_file.h"

namespace tw {

/// The file of the user's rules. Its format is in docs/reference/stored-files.md.
class RuleStore {
public:
    struct Loaded {
        QList<UserRule> rules; ///< Whatever could be read, even with a problem.
        std::optional<Problem> problem;
    };

    explicit RuleStore(QString path) : m_path(std::move(path)) {}

    /// A missing file is no problem.
    [[nodiscard]] Loaded load() const;
    /// Leaves the other rules as they are stored now. A rule that is there already is not added again.
    [[nodiscard]] SaveOutcome change(const QList<UserRule>& added, const QList<UserRule>& removed) const;

private:
    QString m_path;
};

} // namespace tw
