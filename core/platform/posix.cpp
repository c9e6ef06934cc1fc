#include "platform/posix.h"

#include "base/encoding.h"
#include "base/threads.h"

#include <array>
#include <cerrno>
#include <climits>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw::posix {
namespace {

constexpr char16_t kEscapeBase = 0xDC00;

} // namespace

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::close(m_number);
}

QString fromNative(std::string_view name) {
    if (isUtf8(name))
        return fromUtf8(name);
    QString text;
    while (!name.empty()) {
        size_t length = 1;
        while (length <= 4 && !isUtf8(name.substr(0, length)))
            ++length;
        text += length <= 4 ? fromUtf8(name.substr(0, length)) : QString(QChar(kEscapeBase + quint8(name[0])));
        name.remove_prefix(length <= 4 ? length : 1);
    }
    return text;
}

QByteArray toNative(const QString& name) {
    QByteArray bytes;
    qsizetype copied = 0;
    for (qsizetype i = 0; i < name.size(); ++i) {
        if (name[i].isLowSurrogate() && (i == 0 || !name[i - 1].isHighSurrogate())) {
            bytes += QStringView(name).sliced(copied, i - copied).toUtf8() + char(name[i].unicode() - kEscapeBase);
            copied = i + 1;
        }
    }
    return bytes + QStringView(name).sliced(copied).toUtf8();
}

Problem problemFromErrno(const QString& path) {
    const int code = errno;
    if (code == ENOENT || code == ENOTDIR)
        return {Problem::Missing, path};
    if (code == EACCES || code == EPERM)
        return {Problem::Denied, path};
    return {Problem::InputOutput, path, QString::fromStdString(std::generic_category().message(code))};
}

QByteArray readProcFile(const QString& path) {
    const Descriptor file(::open(toNative(path).constData(), O_RDONLY | O_CLOEXEC));
    QByteArray bytes;
    std::array<char, 8192> buffer; // NOLINT(*-member-init): filled by read
    for (ssize_t count = 0; file && (count = ::read(file.number(), buffer.data(), buffer.size())) > 0;)
        bytes.append(buffer.data(), count);
    return bytes;
}

QString readLink(const QString& path) {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t length = ::readlink(toNative(path).constData(), buffer.data(), buffer.size());
    return length > 0 ? fromNative({buffer.data(), size_t(length)}) : QString();
}

int spawn(const QStringList& command, const Spawning& how) {
    QList<QByteArray> words;
    std::vector<char*> argv;
    for (const QString& word : command)
        argv.push_back(words.emplaceBack(toNative(word)).data());
    argv.push_back(nullptr);
    std::vector<char*> environment;
    for (const QString& variable : how.variables)
        environment.push_back(words.emplaceBack(toNative(variable)).data());
    for (char** own = environ; *own; ++own) {
        const QString name = fromNative(*own).section(u'=', 0, 0) + u'=';
        if (std::ranges::none_of(how.variables, [&](const QString& given) { return given.startsWith(name); }))
            environment.push_back(*own);
    }
    environment.push_back(nullptr);

    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, how.output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, how.errors, STDERR_FILENO);
    if (how.input < 0)
        ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    else
        ::posix_spawn_file_actions_adddup2(&files, how.input, STDIN_FILENO);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, how.flags);
    pid_t pid = 0;
    const int error = command.isEmpty()
                          ? ENOENT
                          : ::posix_spawnp(&pid, argv[0], &files, &attributes, argv.data(), environment.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error == 0 ? pid : 0;
}

void reap(int pid) {
    if (tryStartDetached([pid] { ::waitpid(pid, nullptr, 0); }))
        return;
    for (int turn = 0; turn < 100 && ::waitpid(pid, nullptr, WNOHANG) == 0; ++turn)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

} // namespace tw::posix
