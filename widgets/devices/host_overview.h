#pragma once

#include "model/run_id.h"
#include "theme/controls.h"

#include <optional>

namespace tw {

class Engine;

/// What the panel of devices says of one host, in the current language.
struct HostOverview {
    struct Tile {
        /// Where several users share a device, the first of these that applies.
        enum Use : quint8 { InTrouble, AtRisk, Own, Others, Free, Unknown };

        int number = 0;
        Use use = Unknown;
        std::optional<double> loadPercent = {};
        QString description = {};
        RunId run = {}; ///< Empty unless a listed run holds the device.

        bool operator==(const Tile&) const = default;
    };
    /// A task or process with its devices, or a scheduler's job.
    struct Holder {
        QString devices = {}; ///< `0–3`
        QString name = {};
        QString figure = {}; ///< The load, or the verdict if that is grave.
        Tile::Use use = Tile::Others;
        RunId run = {};

        bool operator==(const Holder&) const = default;
    };

    QString host = {}; ///< Empty for this machine.
    QString title = {};
    QString equipment = {}; ///< `8 × H100`, or the scheduler's name.
    QString status = {};
    Tone statusTone = Tone::Muted;
    QList<Tile> tiles = {};
    QList<Holder> holders = {};
    QString note = {};
    QString noteDetail = {};
    QString retryText = {}; ///< Empty unless the host is out of reach.
    int freeCount = 0;      ///< 0 while it is out of reach.
    bool hasOnlyNpus = false;

    bool operator==(const HostOverview&) const = default;
};

/// This machine first, and then by name. A host that answers, and has neither devices nor a scheduler's jobs, is left
/// out.
[[nodiscard]] QList<HostOverview> overviewsOf(const Engine& engine);
/// `4 GPUs are free`
[[nodiscard]] QString freeHeadline(const QList<HostOverview>& hosts);
/// `3 on gpu-03, 1 on this machine`. Empty if none is free.
[[nodiscard]] QString freePlaces(const QList<HostOverview>& hosts);

} // namespace tw
