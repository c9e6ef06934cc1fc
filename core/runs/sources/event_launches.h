#pragma once

#include "discovery/part_folders.h"
#include "formats/events/event_contents.h"
#include "model/launch.h"

namespace tw {

/// What one event file holds, cut where a training began in it. `part` is set if the file lies in a part folder.
[[nodiscard]] Launches launchesInFile(EventContents& contents, const FileInfo& file, const PartFolder* part);

/// Puts together the files that one launch wrote: those of its ranks, of a writer that was opened again, and of
/// evaluations and monitors beside it. The result is in the order of the launches' first records.
[[nodiscard]] Launches mergeFilesOfOneLaunch(Launches files);

} // namespace tw
