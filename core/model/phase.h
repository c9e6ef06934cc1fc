#pragma once

#include <QString>

namespace tw {

/// What a live job is doing, according to its log.
struct Phase {
    enum Kind : quint8 { Unknown, Downloading, Loading, Preparing, Training, Evaluating, Saving };

    Kind kind = Unknown;
    QString detail = {}; ///< `1/3: NAME`, during an evaluation on several data sets.

    /// As in the JSON output and profiles: `loading`. Empty if it is unknown.
    [[nodiscard]] QString name() const;
    /// In the current language: `Loading the model`. Empty while it trains, or if it is unknown.
    [[nodiscard]] QString text() const;
    [[nodiscard]] static Kind named(const QString& name);
    bool operator==(const Phase&) const = default;
};

} // namespace tw
