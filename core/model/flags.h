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

/// `--name value`, `--name=value`, `--name one two` and a bare `--name`. Dashes in a name become underscores.
[[nodiscard]] Flags parseFlags(const QStringList& arguments);

/// Without those flags and their values, also where they are written `name=value`. The names have underscores.
[[nodiscard]] QStringList withoutFlags(const QStringList& words, const QStringList& names);

/// The last value given for the name, as argparse takes it.
[[nodiscard]] QVariant flagValue(const Flags& flags, const QString& name);

/// The last value of each flag, by its name.
[[nodiscard]] QVariantMap settingsOf(const Flags& flags);

} // namespace tw
