#pragma once

#include "base/problem.h"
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
    struct Saved {
        bool isSaved = false;
        std::optional<Problem> problem; ///< Also when it is saved, if a damaged file was set aside for that.
    };

    /// Under the XDG configuration folder.
    [[nodiscard]] static QString defaultPath();
    explicit NotifyStore(QString path = defaultPath()) : m_path(std::move(path)) {}

    /// A missing file is no problem. Loading changes nothing on disk.
    [[nodiscard]] Loaded load() const;
    [[nodiscard]] Saved save(const NotifySettings& settings) const;

private:
    QString m_path;
};

} // namespace tw
