#pragma once

// Sizes that the parts of a run's page share, in pixels.
namespace tw {

constexpr int kPageMargin = 24;
/// The width of the verdict's mark and the gap after it. The lines below the verdict start here.
constexpr int kVerdictIndent = 30;
/// A narrower page shows four figures, and puts the charts' controls in one menu.
constexpr int kLeastRoomyWidth = 1000;
/// In a lower window the log starts folded.
constexpr int kLeastHeightForLog = 720;

} // namespace tw
