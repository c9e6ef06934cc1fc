#pragma once

#include "formats/pickle/pickle.h"

namespace tw {

/// For the archive, and for the pickle inside it once unpacked.
constexpr qint64 kMaxTorchArchiveSize = 16 * kMiB;

/// Reads the object in a small file of torch.save, which is a zip archive around a pickle. A Problem's path is left
/// empty.
Result<PickledObject> parseTorchArchive(std::string_view bytes);

} // namespace tw
