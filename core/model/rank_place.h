#pragma once

#include <QString>

namespace tw {

/// Where one rank of a launch ran.
struct RankPlace {
    QString name;
    QString host;
    QString device;
};

} // namespace tw
