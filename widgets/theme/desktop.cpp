#include "theme/desktop.h"

#include "base/literals.h"

#include <QDesktopServices>
#include <QDir>
#include <QProcess>
#include <QUrl>

namespace tw {

void showInFileManager(const QString& path) {
    const QFileInfo place(path);
    const QString folder = place.isDir() ? place.filePath() : place.path();
    if (kThisDesktop == Desktop::MacOs) // Opening a folder whose name ends in .app would start it.
        QProcess::startDetached(u"/usr/bin/open"_s, {u"-R"_s, path});
    else if (kThisDesktop == Desktop::Windows) // Without the slash, Windows would prefer `run.bat` to the folder `run`.
        QDesktopServices::openUrl(QUrl::fromLocalFile(folder.endsWith(u'/') ? folder : QString(folder + u'/')));
    else
        QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
}

void openAsText(const QString& path) {
    if (kThisDesktop == Desktop::Linux || QStringList{u"log"_s, u"txt"_s}.contains(QFileInfo(path).suffix().toLower()))
        QDesktopServices::openUrl(QUrl::fromLocalFile(path));
    else if (kThisDesktop == Desktop::MacOs)
        QProcess::startDetached(u"/usr/bin/open"_s, {u"-t"_s, path});
    else
        QProcess::startDetached(qEnvironmentVariable("SystemRoot") + "/System32/notepad.exe"_L1,
                                {QDir::toNativeSeparators(path)});
}

} // namespace tw
