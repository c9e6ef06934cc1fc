#include "platform/desktop.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>

namespace tw::platform {

QString programBesideThis(const QString& name) { return QCoreApplication::applicationDirPath() + u'/' + name; }

void prepareToDetach(QProcess& /*child*/) {} // Qt gives it a session of its own.

std::optional<Problem> setProgramUnderAlias(QProcess& child, const QString& program, const QString& alias) {
    if (QFile file(program); !QFile::exists(alias) && !file.link(alias))
        return Problem{Problem::InputOutput, alias, file.errorString()};
    child.setProgram(alias);
    return std::nullopt;
}

void quitAtLogout() {}

void letOtherWindowComeToFront() {}

} // namespace tw::platform
