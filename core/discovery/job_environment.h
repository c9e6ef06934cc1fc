#pragma once

#include <QMap>
#include <QString>

namespace tw {

/// The variables that change how a job trains, and that a command to resume it must set again. Secrets are masked,
/// and those of all the other variables are learned too.
[[nodiscard]] QMap<QString, QString> variablesThatMatter(const QMap<QString, QString>& environment);

} // namespace tw
