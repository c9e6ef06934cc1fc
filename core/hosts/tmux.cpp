#include "hosts/tmux.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {

std::optional<TmuxPane> tmuxPaneIn(const Host& host, const QMap<QString, QString>& environment) {
    static const QRegularExpression serverForm(uR"(\A(/.*),(\d+),-?\d+\z)"_s);
    static const QRegularExpression paneForm(uR"(\A%\d+\z)"_s);
    const QRegularExpressionMatch named = serverForm.match(environment.value(u"TMUX"_s));
    const QString id = environment.value(u"TMUX_PANE"_s);
    if (!named.hasMatch() || !paneForm.match(id).hasMatch())
        return std::nullopt;
    const std::optional<Process> server = host.processes()->process(named.captured(2).toLongLong());
    const bool isOwn = server && server->userId == host.currentUser().id;
    const QString program = isOwn ? host.processes()->inspect(*server).executable : QString();
    return TmuxPane{baseName(program) == "tmux"_L1 ? program : u"tmux"_s, named.captured(1), id};
}

std::optional<TmuxCapture> captureTmuxPane(const Host& host, const TmuxPane& pane, std::optional<int> historyRows) {
    constexpr std::chrono::seconds kTimeout(3);
    // Without -u, tmux replaces all but ASCII unless the locale is one of UTF-8.
    const QString script =
        uR"([ -S "$2" ] && [ -O "$2" ] && exec "$1" -u -S "$2" display-message -p -t "$3" )"
        uR"('#{pane_tty} #{pane_pid} #{alternate_on} #{pane_height} #{cursor_y} #{session_activity} )"
        uR"(#{window_active}#{pane_active} #{pane_dead_status} #{pane_dead_signal} #{pane_start_command}' )"
        uR"(';' capture-pane -p -J -t "$3" -S "$4" 2>/dev/null)"_s;
    const QString start = historyRows ? QString::number(-*historyRows) : u"-"_s;
    const CommandResult result =
        host.commands()->run({u"sh"_s, u"-c"_s, script, u"sh"_s, pane.program, pane.socket, pane.id, start}, kTimeout);
    const qsizetype headEnd = result.output.indexOf('\n');
    if (result.outcome != CommandResult::Succeeded || headEnd < 0 ||
        result.output.size() >= CommandResult::kLargestOutput)
        return std::nullopt;
    const QStringList head = QString::fromUtf8(result.output.first(headEnd)).split(u' ');
    TmuxCapture capture{.terminal = head.value(0),
                        .pid = head.value(1).toLongLong(),
                        .command = head.mid(9).join(u' '),
                        .showsFullScreenProgram = head.value(2) == u'1',
                        .lastKeyTime = head.value(5).toLongLong(),
                        .isActive = head.value(6) == "11"_L1,
                        .text = QString::fromUtf8(result.output.sliced(headEnd + 1))};
    // Where tmux has a name for the signal instead of a number, the status stays unknown.
    if (const int signal = head.value(8).toInt(); signal > 0 || !head.value(7).isEmpty())
        capture.exit = ProcessExit{head.value(7).toInt(), signal};
    // Each row from the cursor's down gives one line if it is blank, and the text ends with a newline.
    const int rowsFromCursor = head.value(3).toInt() - head.value(4).toInt();
    capture.isLastLineOpen = !capture.text.section(u'\n', -rowsFromCursor - 1).trimmed().isEmpty();
    return capture;
}

ExitWatch watchPaneExit(const Host& host, const Process& process) {
    const QMap<QString, QString> environment = host.processes()->inspect(process).environment;
    const bool isServersChild = environment.value(u"TMUX"_s).section(u',', -2, -2).toLongLong() == process.parent;
    const std::optional<TmuxPane> pane = isServersChild ? tmuxPaneIn(host, environment) : std::nullopt;
    return [&host, pane, pid = process.id.pid] {
        const std::optional<TmuxCapture> capture = pane ? captureTmuxPane(host, *pane, 0) : std::nullopt;
        return capture && capture->pid == pid ? capture->exit : std::nullopt;
    };
}

} // namespace tw
