#pragma once

#include "engine/notices/rule_store.h"
#include "engine/notices/webhook.h"

namespace tw {

struct NotifySettings {
    bool showsOnDesktop = true;
    QList<Webhook> webhooks = {};

    bool operator==(const NotifySettings&) const = default;
};

/// The file that says where notices go. Its format is in docs/notifications.md. Problems never quote its contents.
class NotifyStore {
public:
    struct Loaded {
        NotifySettings settings; ///< Whatever could be read, even with a problem.
        std::optional<Problem> problem;
    };

    explicit NotifyStore(QString path = configPath(QStringLiteral("notifications.json"))) : m_path(std::move(path)) {}

    /// The user's rules lie beside this file.
    [[nodiscard]] RuleStore rules() const;
    /// A missing file is no problem. Loading changes nothing on disk.
    [[nodiscard]] Loaded load() const;
    [[nodiscard]] SaveOutcome save(const NotifySettings& settings) const;

private:
    QString m_path;
};

} // namespace tw
