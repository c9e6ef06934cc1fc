#include "model/program.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString moduleAsPath(QString module) { return module.replace(u'.', u'/') + ".py"_L1; }

} // namespace

bool Program::is(QLatin1StringView tail) const { return path == tail || path.endsWith(u'/' + tail); }

std::optional<Program> programOf(const QStringList& argv) {
    static const QRegularExpression python(uR"(^(python|pypy)[\d.]*[a-z]?$)"_s);
    if (argv.isEmpty())
        return std::nullopt;
    if (!python.match(baseName(argv[0])).hasMatch())
        return Program{{}, argv[0], argv.mid(1)};
    for (qsizetype i = 1; i < argv.size(); ++i) {
        const QString& word = argv[i];
        if (!word.startsWith(u'-'))
            return Program{argv[0], word, argv.mid(i + 1)};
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
            return Program{launcher.interpreter, words[i], words.mid(i + 1)};
    }
    return std::nullopt;
}

QString scriptNameOf(const QStringList& argv) {
    const std::optional<Program> program = programOf(argv);
    return baseName(program ? launchedBy(*program).value_or(*program).path : argv.value(0));
}

} // namespace tw
