#include "runs/sources/saved_settings.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "formats/pickle/torch_archive.h"

namespace tw {
namespace {

Result<QVariantMap> readSavedObject(const Host& host, const QString& path) {
    const Result<QByteArray> bytes = host.readWhole(path, kMaxTorchArchiveSize);
    const Result<PickledObject> object = bytes ? parseTorchArchive(view(*bytes)) : bytes.problem();
    if (!object) {
        Problem problem = object.problem();
        problem.path = path;
        return problem;
    }
    QVariantMap fields = object->fields;
    fields[u"config_class"_s] = object->className;
    return fields;
}

/// The YAML between two lines of `---` with which a model card begins. Any other text has no settings.
QVariantMap readFrontMatter(const Host& host, const QString& path) {
    const QByteArray start = fileToUtf8(view(host.readRange(path, 0, 16 * kKiB).valueOr({})));
    const qsizetype end = start.startsWith("---") ? start.indexOf("\n---") : -1;
    return end < 0 ? QVariantMap() : parseYamlMap(view(start.left(end))).valueOr({});
}

Result<QVariantMap> readSavedFile(const Host& host, const QString& path) {
    return path.endsWith(".bin"_L1)  ? readSavedObject(host, path)
           : path.endsWith(".md"_L1) ? readFrontMatter(host, path)
                                     : readDocument(host, path);
}

} // namespace

bool SavedSettings::poll(const Host& host, const Trainer& trainer, const RunListing& listing,
                         const std::map<QString, Result<FileInfo>>& infos) {
    QMap<QString, FileInfo> files;
    for (const QString& path : listing.savedSettings) {
        if (const FileInfo info = infos.at(path).valueOr({}); info.size > 0)
            files[baseName(path)] = info;
    }
    if (!listing.isComplete || std::exchange(m_files, files) == files)
        return false;
    QVariantMap settings;
    m_problems.clear();
    for (const auto& [name, wantedKeys] : trainer.profile().savedSettings) {
        const Result<QVariantMap> document =
            files.contains(name) ? readSavedFile(host, files[name].path) : QVariantMap();
        if (!document)
            m_problems += document.problem();
        for (const auto& [key, value] : document.valueOr({}).toStdMap()) {
            if (wantedKeys.matches(key))
                settings[key] = value;
        }
    }
    m_settings = maskSecrets({}, settings).toMap();
    return true;
}

} // namespace tw
