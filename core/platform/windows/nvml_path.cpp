#include "platform/windows/nvml_path.h"

#include "base/literals.h"

#include <QFile>

#include <windows.h>

#include <shlobj.h>

namespace tw::platform {
namespace {

QString inKnownFolder(const KNOWNFOLDERID& id, const QString& name) {
    wchar_t* folder = nullptr;
    const bool isKnown = SUCCEEDED(::SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, nullptr, &folder));
    QString path = isKnown ? QString(QString::fromWCharArray(folder) + u'\\' + name) : QString();
    ::CoTaskMemFree(folder);
    return path;
}

} // namespace

QString nvmlPath() {
    QString current = inKnownFolder(FOLDERID_System, u"nvml.dll"_s);
    return QFile::exists(current) ? current
                                  : inKnownFolder(FOLDERID_ProgramFiles, uR"(NVIDIA Corporation\NVSMI\nvml.dll)"_s);
}

} // namespace tw::platform
