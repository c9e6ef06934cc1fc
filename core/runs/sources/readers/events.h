#pragma once

#include "base/paths.h"
#include "runs/sources/event_source.h"
#include "runs/sources/format_reader.h"

namespace tw {

/// Follows TensorBoard's event files.
class EventsReader : public FormatReader {
    struct File {
        std::unique_ptr<EventSource> source;
        std::optional<PartFolder> part;
        std::optional<Launches> launches; ///< Unset when the file has changed.
    };

    bool poll(SourcePoll& poll) override {
        const RunListing& listing = poll.listing;
        const auto isGone = [&](const auto& entry) { return !listing.eventFiles.contains(entry.first); };
        bool changed = listing.isComplete && std::erase_if(m_files, isGone) > 0;
        for (const EventSource* earlier = nullptr; const QString& path : listing.eventFiles) {
            File& file = m_files[path];
            EventSource& source = poll.follow(file.source, path);
            source.setEarlierFile(std::exchange(earlier, &source));
            const auto found = listing.parts.find(parentOf(path));
            const auto part = found == listing.parts.end() ? std::nullopt : std::optional(*found);
            if (poll.read(source) || file.part != part) {
                file.part = part;
                file.launches.reset();
                changed = true;
            }
        }
        return changed;
    }

    void addTo(FileContents& contents) override {
        Launches launches;
        for (auto& [path, file] : m_files) {
            EventContents& events = file.source->contents();
            if (!file.launches)
                file.launches = launchesInFile(events, file.source->info(), file.part ? &*file.part : nullptr);
            launches.insert(launches.end(), file.launches->begin(), file.launches->end());
            contents.staleTags += events.points().staleTags();
            contents.mayHideRestart = contents.mayHideRestart || events.points().mayHideRestart();
        }
        contents.events = mergeFilesOfOneLaunch(std::move(launches));
    }

    [[nodiscard]] std::vector<const Source*> sources() const override {
        std::vector<const Source*> all;
        all.reserve(m_files.size());
        for (const auto& [path, file] : m_files)
            all.push_back(file.source.get());
        return all;
    }

    std::map<QString, File> m_files;
};

} // namespace tw
