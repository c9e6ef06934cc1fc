#pragma once

#include <QStringList>

namespace tw {

/// What the user has written about a run, besides its name.
struct Annotation {
    QString note = {};
    QStringList tags = {};
    QString project = {}; ///< Empty if the run stays in the project of its working folder.

    bool operator==(const Annotation&) const = default;
};

} // namespace tw
