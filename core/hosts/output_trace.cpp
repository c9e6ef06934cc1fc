#include "hosts/output_trace.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kMaxPipeStages = 4;

Output outputAtDescriptor(const Process& process, int descriptor, const DescriptorView& system) {
    const QString target = system.targetOf(process, descriptor);
    if (target.startsWith("pipe:"_L1) || target.startsWith("socket:"_L1))
        return {Output::Pipe, target};
    if (target.startsWith("/dev/pts/"_L1) || target.startsWith("/dev/tty"_L1) || target == "/dev/console"_L1)
        return {Output::Terminal, {}};
    if (target == "/dev/null"_L1)
        return {Output::Discarded, {}};
    if (!target.startsWith(u'/'))
        return {};
    const QString path = system.table.pathOf(process, target);
    return system.host.has(path, FileInfo::File) ? Output{Output::File, path} : Output{};
}

/// The first regular file among the arguments of a `tee`. Its descriptors would include whatever it inherited.
QString fileInArgumentsOfTee(const Process& reader, const DescriptorView& system) {
    if (baseName(reader.argv.value(0)) != "tee"_L1)
        return {};
    const QString folder = system.workingFolderOf(reader);
    for (const QString& word : reader.argv.mid(1)) {
        if (word.startsWith(u'-') || (word.startsWith("/dev/"_L1) && !word.startsWith("/dev/shm/"_L1)))
            continue;
        if (QString path = system.table.pathOf(reader, joinPath(folder, word)); system.host.has(path, FileInfo::File))
            return path;
    }
    return {};
}

/// Follows a pipe to the process that reads it, and on to the file that one writes.
Output outputBehindPipe(const QString& pipe, const QList<Process>& everyone, const DescriptorView& system, int stage) {
    Output best{Output::Pipe, {}};
    const QStringList inputs = system.inputsOf(everyone);
    for (qsizetype index = 0; const Process& reader : everyone) {
        if (inputs[index++] != pipe)
            continue;
        // Some loggers copy the output into a Python temporary file, which they delete at the end.
        static const QRegularExpression temporary(uR"(/tmp[a-z\d_]{8}$)"_s);
        const QString file = fileInArgumentsOfTee(reader, system);
        if (!file.isEmpty() && !temporary.match(file).hasMatch())
            return {Output::File, file};
        Output output = outputAtDescriptor(reader, 1, system);
        if (output.kind == Output::Pipe && stage < kMaxPipeStages)
            output = outputBehindPipe(output.path, everyone, system, stage + 1);
        if (output.kind == Output::File)
            return output;
        if (output.kind == Output::Terminal)
            best = output;
    }
    return best;
}

} // namespace

Output traceOutput(const Process& process, const QList<Process>& everyone, const DescriptorView& system) {
    Output best;
    for (const int descriptor : {2, 1}) { // Bars, messages and tracebacks go to standard error.
        Output output = outputAtDescriptor(process, descriptor, system);
        if (output.kind == Output::Pipe)
            output = outputBehindPipe(output.path, everyone, system, 1);
        if (output.kind == Output::File && best.kind == Output::File)
            best.otherPath = output.path == best.path ? QString() : output.path;
        else if (output.kind == Output::File || best.kind == Output::Unknown)
            best = output;
    }
    return best;
}

} // namespace tw
