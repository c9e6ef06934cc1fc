#include "model/program.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString moduleAsPath(QString module) { return module.replace(u'.', u'/') + ".py"_L1; }

/// On Windows, pip installs a command as `NAME.exe`, and conda adds the `NAME-script.py` that this runs.
QString portablePathOf(QString path) {
    static const QRegularExpression installed(uR"(([^/]+)\.exe$|(?<=/Scripts/)([^/]+)-script\.pyw?$)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    path.replace(u'\\', u'/');
    const bool mayBeInstalled = path.endsWith(".exe"_L1, Qt::CaseInsensitive) || path.contains("-script.py"_L1);
    const auto match = mayBeInstalled ? installed.match(path) : QRegularExpressionMatch();
    return match.hasMatch()
               ? QString(path.left(match.capturedStart()) + match.captured(match.lastCapturedIndex()).toLower())
               : path;
}

/// As in `py -3.11` and `py -V:ContinuumAnalytics/Anaconda39-64`.
bool choosesVersion(const QString& word) {
    return word.startsWith("-V:"_L1) || (word.size() > 1 && word[0] == u'-' && word[1].isDigit());
}

} // namespace

bool Program::is(QLatin1StringView tail) const { return path == tail || path.endsWith(u'/' + tail); }

QString programNameOf(const QString& path) { return baseName(portablePathOf(path)); }

bool isPythonName(const QString& path) {
    static const QRegularExpression python(uR"(^((pythonw?|pypy)[\d.]*[a-z]?|pyw?)$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return python.match(programNameOf(path)).hasMatch();
}

bool isSameCommand(const QStringList& parent, const QStringList& child) {
    if (parent.isEmpty() || !isPythonName(child.value(0)))
        return false;
    const std::optional<Program> outer = programOf(parent);
    const std::optional<Program> inner = programOf(child);
    if (outer && inner)
        return baseName(outer->path) == baseName(inner->path) && outer->arguments == inner->arguments;
    return !outer && !inner && parent.mid(choosesVersion(parent.value(1)) ? 2 : 1) == child.mid(1);
}

std::optional<Program> programOf(const QStringList& argv) {
    if (argv.isEmpty())
        return std::nullopt;
    if (!isPythonName(argv[0]))
        return Program{{}, portablePathOf(argv[0]), argv.mid(1)};
    for (qsizetype i = choosesVersion(argv.value(1)) ? 2 : 1; i < argv.size(); ++i) {
        const QString& word = argv[i];
        if (!word.startsWith(u'-'))
            return Program{argv[0], portablePathOf(word), argv.mid(i + 1)};
        if (word == "-"_L1)
            break;
        // Options can be bundled (-um module), and the last of a bundle takes the rest or the next word.
        for (qsizetype at = 1; at < word.size() && !word.startsWith("--"_L1); ++at) {
            if (!"cmWX"_L1.contains(word[at]))
                continue;
            const QString value = at + 1 < word.size() ? word.mid(at + 1) : argv.value(++i);
            if (word[at] == u'c')
                return std::nullopt;
            if (word[at] == u'm')
                return Program{argv[0], moduleAsPath(value), argv.mid(i + 1)};
            break;
        }
    }
    return std::nullopt;
}

std::optional<Program> launchedBy(const Program& launcher) {
    const bool isLauncher =
        launcher.is("torchrun"_L1) || launcher.is("torch/distributed/run.py"_L1) ||
        launcher.is("torch/distributed/launch.py"_L1) || launcher.is("deepspeed"_L1) ||
        launcher.is("deepspeed/launcher/launch.py"_L1) || launcher.is("accelerate/commands/launch.py"_L1) ||
        (launcher.is("accelerate"_L1) && launcher.arguments.value(0) == "launch"_L1) ||
        (launcher.is("fabric"_L1) && launcher.arguments.value(0) == "run"_L1) ||
        launcher.arguments.mid(0, 2) == QStringList{u"run"_s, u"model"_s}; // Fabric's earlier command.
    const QStringList& words = launcher.arguments;
    for (qsizetype i = 0; isLauncher && i < words.size(); ++i) {
        if (words[i] == "-m"_L1 || words[i] == "--module"_L1)
            return Program{launcher.interpreter, moduleAsPath(words.value(i + 1)), words.mid(i + 2)};
        if (words[i].endsWith(".py"_L1))
            return Program{launcher.interpreter, portablePathOf(words[i]), words.mid(i + 1)};
    }
    return std::nullopt;
}

std::optional<QString> homeIn(const QMap<QString, QString>& environment) {
    const QString home = environment.value(u"HOME"_s);
    const QString profile = environment.value(u"USERPROFILE"_s);
    if (isWindowsPath(profile) && environment.value(u"OS"_s) == "Windows_NT"_L1)
        return fromWindowsPath(profile);
    return home.isEmpty() ? std::nullopt : std::optional(home);
}

QString scriptNameOf(const QStringList& argv) {
    const std::optional<Program> program = programOf(argv);
    return baseName(program ? launchedBy(*program).value_or(*program).path : argv.value(0));
}

} // namespace tw
