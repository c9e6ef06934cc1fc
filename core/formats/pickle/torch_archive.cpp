#include "formats/pickle/torch_archive.h"

#include "base/literals.h"

#include <zip.h>

#include <memory>

namespace tw {

Result<PickledObject> parseTorchArchive(std::string_view bytes) {
    const auto damaged = [](const QString& cause) { return Problem{Problem::BadSyntax, {}, cause}; };
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> source(
        zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(source.get(), ZIP_RDONLY, nullptr),
                                                           zip_discard);
    if (!archive)
        return damaged(u"it is no whole zip archive"_s);
    zip_source_keep(source.get()); // The archive has taken the first reference.

    constexpr const char* kPickleName = "data.pkl"; // In a folder that is named after the file.
    zip_stat_t entry{};
    if (zip_stat(archive.get(), kPickleName, ZIP_FL_NODIR, &entry) != 0)
        return damaged(u"it holds no data.pkl"_s);
    if (entry.size > quint64(kMaxTorchArchiveSize))
        return Problem{.kind = Problem::TooLarge, .amount = kMaxTorchArchiveSize};
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive.get(), entry.index, 0),
                                                                 zip_fclose);
    std::string pickle(entry.size, '\0');
    // libzip compares the checksum only when it is asked for a byte beyond the end.
    char beyond = 0;
    if (!file || zip_fread(file.get(), pickle.data(), pickle.size()) != qint64(pickle.size()) ||
        zip_fread(file.get(), &beyond, 1) != 0)
        return damaged(u"its data.pkl is damaged"_s);
    return parsePickle(pickle);
}

} // namespace tw
