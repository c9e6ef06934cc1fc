#pragma once

#include <QDateTime>

namespace tw::test {

/// Sets the time at which a folder was last changed.
void setFolderTime(const QString& folder, const QDateTime& time);

} // namespace tw::test
