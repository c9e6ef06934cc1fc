#pragma once

#include <QStringList>
#include <QVariant>

namespace tw {

struct Flag {
    QString name;
    QVariant value;

    bool operator==(const Flag&) const = default;
};

using Flags = QList<Flag>;

/// Parses `--name value`, `--name=value`, `--name one two` and a bare `--name`. Dashes in a name become underscores.
[[nodiscard]] Flags parseFlags(const QStringList& arguments);

/// Removes the named flags and their values, also in the form `name=value`. Write `names` with underscores.
[[nodiscard]] QStringList withoutFlags(const QStringList& words, const QStringList& names);

/// The last value given for the name, as in argparse.
[[nodiscard]] QVariant flagValue(const Flags& flags, const QString& name);

/// The last value of each flag, by its name.
[[nodiscard]] QVariantMap settingsOf(const Flags& flags);

} // namespace tw
