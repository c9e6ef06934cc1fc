#pragma once

#include "formats/console/log_signs.h"
#include "trainers/trainer.h"

namespace tw {

/// The signs of all profiles. They all apply to every log, since a log's trainer is not known beforehand.
[[nodiscard]] inline const LogSigns& knownLogSigns() {
    static const LogSigns known([] {
        QList<LogSign> signs;
        for (const Trainer* trainer : allTrainers())
            signs += trainer->profile().signs + trainer->profile().bars;
        return signs;
    }());
    return known;
}

} // namespace tw
