#include "hosts/remote/connecting_program.h"

#include "base/paths.h"
#include "model/host_spec.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>

namespace tw {
namespace {

QStringList foldersOnPath() { return qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts); }

} // namespace

QString findConnectingProgram(const QString& name) {
    if (QDir::fromNativeSeparators(name).contains(u'/'))
        return QFileInfo(name).absoluteFilePath();
    QStringList folders = foldersOnPath();
    if (kIsOnWindows) {
        const QString system = qEnvironmentVariable("SystemRoot") + "\\System32"_L1;
        folders << system << QString(system + "\\OpenSSH"_L1);
    }
    folders.removeIf(QDir::isRelativePath);
    if (folders.isEmpty()) // Qt would then search the whole PATH.
        return {};
    // Not a batch file, whose arguments cmd.exe would interpret.
    const bool needsSuffix = kIsOnWindows && !name.contains(u'.');
    return QStandardPaths::findExecutable(needsSuffix ? QString(name + ".exe"_L1) : name, folders);
}

void startConnectingProgram(QProcess& process, const QStringList& command, const QProcessEnvironment& variables) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"WSL_UTF8"_s, u"1"_s);
    environment.insert(variables);
    process.setProcessEnvironment(environment);
    // ssh.exe looks for its helpers in its working folder, and a process keeps that folder from being renamed.
    if (kIsOnWindows)
        process.setWorkingDirectory(QCoreApplication::applicationDirPath());
    process.start(findConnectingProgram(command.first()), command.mid(1));
}

QProcessEnvironment askpassVariables(const QString& askpassProgram) {
    QProcessEnvironment variables;
    // Windows has no `false`, and ssh.exe takes a program that it cannot start as one that declines.
    variables.insert(u"SSH_ASKPASS"_s, askpassProgram.isEmpty() ? u"false"_s : askpassProgram);
    variables.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    if (!kIsOnWindows)
        return variables;
    // Windows 10 has OpenSSH 8.1, which calls the program whenever DISPLAY is set, and only then.
    variables.insert(u"DISPLAY"_s, qEnvironmentVariable("DISPLAY", u"none"_s));
    // ssh.exe reads the variable in the ANSI code page and takes it for UTF-8, which garbles a Chinese user's folder.
    if (!askpassProgram.isEmpty()) {
        const QStringList folders = QStringList{QDir::toNativeSeparators(parentOf(askpassProgram))} + foldersOnPath();
        variables.insert(u"SSH_ASKPASS"_s, baseName(askpassProgram));
        variables.insert(u"PATH"_s, folders.join(QDir::listSeparator()));
    }
    return variables;
}

} // namespace tw
