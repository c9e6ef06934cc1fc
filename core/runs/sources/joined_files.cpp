#include "runs/sources/joined_files.h"

#include "runs/curves/gap_filling.h"

namespace tw {
namespace {

/// Two loggers of one launch are opened and written within this time of each other.
constexpr qint64 kLoggersApartMs = 60'000;

void fillLaunchFrom(Launch& launch, const Launch& lesser) {
    Curves curves = lesser.points.front().curves;
    // The two may count steps differently.
    curves.removeIf([&](const Curves::iterator& curve) {
        return agreementOf(launch.line(curve.key()), curve->line) == Agreement::Different;
    });
    fillGapsFrom(launch.points.front().curves, curves);
    launch.endMs = qMax(launch.endMs, lesser.endMs);
    launch.modifiedMs = qMax(launch.modifiedMs, lesser.modifiedMs);
    Media media = lesser.media;
    media.insert(launch.media);
    launch.media = media;
    launch.artifactsFolder = launch.artifactsFolder.isEmpty() ? lesser.artifactsFolder : launch.artifactsFolder;
    launch.settings = launch.settings.isEmpty() ? lesser.settings : launch.settings;
    launch.end = launch.end.status == ReportedStatus::None ? lesser.end : launch.end;
}

} // namespace

void addPart(Launch& launch, const Launch& part) {
    launch.endMs = qMax(launch.endMs, part.endMs);
    mergeMedia(launch.media, part.media);
    for (const auto& [name, value] : part.settings.asKeyValueRange())
        launch.settings.insert(name, value);
    for (EventWriterName writer : part.writers) {
        writer.seconds = launch.startMs / 1000;
        launch.writers += writer;
    }
    for (const Section& section : part.points) {
        launch.modifiedMs = qMax(launch.modifiedMs, part.modifiedMs);
        fillGapsFrom(launch.points.front().curves, section.curves);
    }
}

void addLesserFormat(Launches& launches, Launches lesser) {
    const auto known = std::ssize(launches);
    for (Launch& other : lesser) {
        const auto sharedMs = [&](const Launch& own) {
            return qMin(own.endMs, other.endMs) - qMax(own.startMs, other.startMs);
        };
        const auto same = std::ranges::max_element(launches.begin(), launches.begin() + known, {}, sharedMs);
        if (known > 0 && sharedMs(*same) > -kLoggersApartMs)
            fillLaunchFrom(*same, other);
        else
            launches.push_back(std::move(other));
    }
    std::ranges::stable_sort(launches, {}, &Launch::startMs);
}

} // namespace tw
