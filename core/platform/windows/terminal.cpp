#include "base/encoding.h"
#include "base/paths.h"
#include "platform/files.h"
#include "platform/this_program.h"
#include "platform/windows/file_names.h"

#include <QRegularExpression>

#include <array>
#include <mutex>

#include <io.h>

namespace tw {
namespace {

struct ConsoleText {
    std::mutex mutex;
    std::string cutCharacter; ///< The start of a character whose other bytes the next call brings.
    QString unseen;
};

ConsoleText& consoleText() {
    static ConsoleText& text = *new ConsoleText; // Never destroyed, because a thread may outlive main().
    return text;
}

HANDLE standardHandleOf(std::FILE* stream) {
    return ::GetStdHandle(stream == stdin ? STD_INPUT_HANDLE : stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

enum class Destination : quint8 { Console, FileOrPipe, Nowhere };

Destination destinationOf(std::FILE* stream) {
    DWORD mode = 0;
    if (::GetConsoleMode(standardHandleOf(stream), &mode))
        return Destination::Console;
    return ::_fileno(stream) >= 0 && ::GetFileType(standardHandleOf(stream)) != FILE_TYPE_UNKNOWN
               ? Destination::FileOrPipe
               : Destination::Nowhere;
}

void writeToConsole(HANDLE console, QString text) {
    text.replace(u'\n', "\r\n"_L1); // A console may have been told not to return to the start of the line by itself.
    DWORD written = 0;
    ::WriteConsoleW(console, text.constData(), DWORD(text.size()), &written, nullptr);
}

/// The window's program has no console. It borrows that of the shell only while it writes, so that closing the shell's
/// window, or Ctrl-C in it, does not end the program.
bool writeToParentConsole(const QString& text) {
    const std::array streams{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    std::array<HANDLE, streams.size()> before{};
    std::ranges::transform(streams, before.begin(), ::GetStdHandle);
    if (!::AttachConsole(ATTACH_PARENT_PROCESS))
        return false;
    platform::Handle console(::CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                           nullptr, OPEN_EXISTING, 0, nullptr));
    writeToConsole(console.get(), text);
    console.close();
    ::FreeConsole();
    for (size_t index = 0; index < streams.size(); ++index)
        ::SetStdHandle(streams[index], before[index]);
    return true;
}

QStringList pathsMatching(const QString& pattern) {
    if (!pattern.contains(u'*') && !pattern.contains(u'?'))
        return {pattern};
    const auto name = QRegularExpression::fromWildcard(baseName(pattern).replace(u'[', "[[]"_L1), Qt::CaseInsensitive);
    QStringList paths;
    for (const QString& folder : pathsMatching(parentOf(pattern))) {
        for (const FileInfo& entry : platform::listFolder(folder).valueOr({})) {
            if (name.match(baseName(entry.path)).hasMatch())
                paths += entry.path;
        }
    }
    return paths;
}

} // namespace

void writeText(std::FILE* stream, std::string_view text) {
    static const std::array destinations{destinationOf(stdout), destinationOf(stderr)};
    const Destination destination = destinations[stream == stdout ? 0 : 1];
    if (destination == Destination::FileOrPipe) {
        std::fwrite(text.data(), 1, text.size(), stream);
        if (stream == stderr)
            std::fflush(stream); // Here it is buffered unless it leads to a console.
        return;
    }
    ConsoleText& state = consoleText();
    const std::scoped_lock lock(state.mutex);
    const std::string bytes = state.cutCharacter.append(text);
    const std::string_view whole = withoutCutCharacter(bytes);
    state.cutCharacter.erase(0, whole.size());
    if (destination == Destination::Console)
        writeToConsole(standardHandleOf(stream), fromUtf8(whole));
    else if (!writeToParentConsole(fromUtf8(whole)))
        state.unseen = (state.unseen + fromUtf8(whole)).right(16 * kKiB);
}

void showUnseenText() {
    const std::scoped_lock lock(consoleText().mutex);
    if (const QString text = std::exchange(consoleText().unseen, {}); !text.isEmpty())
        ::MessageBoxW(nullptr, platform::wideTextOf(text), L"Trainwatch", MB_OK | MB_ICONINFORMATION);
}

QString readTypedLine() {
    std::array<wchar_t, 256> line{};
    DWORD length = 0;
    ::ReadConsoleW(standardHandleOf(stdin), line.data(), DWORD(line.size()), &length, nullptr);
    return QString::fromWCharArray(line.data(), length).trimmed();
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    // Escape codes are written only to stdout, and an old console would print them as text.
    return ::GetConsoleMode(standardHandleOf(stream), &mode) &&
           (stream != stdout || ::SetConsoleMode(standardHandleOf(stream),
                                                 mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

void endIfOutputIsClosed() {
    constexpr int kStatusOfBrokenPipe = 141; // As POSIX shells report it.
    if (std::ferror(stdout) != 0 && ::GetFileType(standardHandleOf(stdout)) == FILE_TYPE_PIPE)
        std::_Exit(kStatusOfBrokenPipe);
}

QStringList expandWildcards(const QStringList& words) {
    QStringList expanded;
    for (const QString& word : words) {
        const QString path = fromWindowsPath(word);
        const bool isPattern = (path.contains(u'*') || path.contains(u'?')) && path.indexOf(u':', 2) < 0;
        const QStringList paths =
            isPattern ? pathsMatching(QDir::cleanPath(platform::absolutePath(path))) : QStringList();
        expanded += paths.isEmpty() ? QStringList{word} : paths;
    }
    return expanded;
}

} // namespace tw
