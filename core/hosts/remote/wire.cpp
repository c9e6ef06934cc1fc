#include "hosts/remote/wire.h"

#include "base/language.h"
#include "base/paths.h"

namespace tw::wire {
namespace {

constexpr uint kTypeBits = 0170000;
constexpr uint kRegularType = 0100000;
constexpr uint kFolderType = 0040000;

/// From seconds with nine decimals, or none.
qint64 nanosecondsOf(const QByteArray& time) {
    const QList<QByteArray> parts = time.split('.');
    constexpr qint64 kLatest = 9'000'000'000;
    return qBound(-kLatest, parts[0].toLongLong(), kLatest) * 1'000'000'000 + parts.value(1).left(9).toLongLong();
}

std::optional<FileInfo> parseRecord(const QByteArray& record) {
    const qsizetype slash = record.indexOf('/');
    const QList<QByteArray> fields = record.left(slash - 1).split(' ');
    if (slash < 1 || fields.size() != 6)
        return std::nullopt;
    const uint type = fields[0].toUInt(nullptr, 16) & kTypeBits;
    return FileInfo{.path = QString::fromUtf8(record.mid(slash)),
                    .kind = type == kRegularType  ? FileInfo::File
                            : type == kFolderType ? FileInfo::Folder
                                                  : FileInfo::Other,
                    .size = fields[1].toLongLong(),
                    .modifiedMs = nanosecondsOf(fields[4]) / 1'000'000,
                    .changedNs = nanosecondsOf(fields[5]),
                    .device = fields[2].toULongLong(),
                    .inode = fields[3].toULongLong()};
}

} // namespace

QByteArray quoted(const QByteArray& word) {
    return '\'' +
           QByteArray(word).replace('\0', QByteArray()).replace('\'', R"('\'')").replace('\n', R"('"$newline"')") +
           '\'';
}

QByteArray quoted(const QString& word) { return quoted(word.toUtf8()); }

QByteArray call(const QByteArray& function, const QStringList& arguments) {
    QByteArray line = function;
    for (const QString& argument : arguments)
        line += ' ' + quoted(argument);
    return line;
}

QByteArray onSpan(const QByteArray& function, const QString& path, const Span& span) {
    const QString tidy = tidyPath(path);
    return tidy.isEmpty() ? "(exit 2)"
                          : call(function, {tidy, QString::number(span.offset), QString::number(span.length)});
}

QByteArray askIfLink(const QString& path) { return "[ ! -L " + quoted(path) + " ]"; }

QByteArray askRealPath(const QString& path) { return "[ -e " + quoted(path) + " ] && readlink -f " + quoted(path); }

QString realPathIn(const Reply& reply) {
    const bool isPath = reply.status == Reply::Fine && reply.output.startsWith('/');
    return isPath ? QString::fromUtf8(reply.output.chopped(1)) : QString();
}

QByteArray askFreeBytes(const QString& path) { return call("stat -f -c '%b %a %S' --", {path}); }

std::optional<qint64> freeBytesIn(const Reply& reply) {
    const QList<QByteArray> figures = reply.output.trimmed().split(' ');
    if (figures.size() != 3 || figures[0] == "0") // Some mounts report no size.
        return std::nullopt;
    return qint64(figures[1].toULongLong() * figures[2].toULongLong());
}

Result<QByteArray> bytesIn(const Reply& reply, const QString& path, const Span& span) {
    if (reply.status != Reply::Fine || reply.output.size() > span.length)
        return problemOf(reply.status, path);
    return reply.output;
}

QString tidyPath(const QString& path) {
    if (!path.startsWith(u'/') || path.contains(QChar::Null))
        return {};
    return u'/' + path.split(u'/', Qt::SkipEmptyParts).join(u'/');
}

QList<Frame> FrameSplitter::feed(QByteArrayView bytes) {
    m_pending += bytes;
    QList<Frame> frames;
    qsizetype start = 0;
    while (true) {
        const size_t found = view(m_pending).find(view(m_mark), size_t(m_searched));
        m_searched = found == std::string_view::npos ? qMax(start, m_pending.size() - m_mark.size()) : qsizetype(found);
        const qsizetype words = m_searched + m_mark.size();
        const qsizetype end = found == std::string_view::npos ? -1 : m_pending.indexOf('\n', words);
        if (end < 0)
            break;
        Frame& frame = frames.emplaceBack(Frame{{}, m_pending.mid(words, end - words).split(' ')});
        if (start == 0 && end + 1 == m_pending.size()) { // Usual after a long read, which is then not copied.
            frame.before = std::exchange(m_pending, {});
            frame.before.truncate(std::exchange(m_searched, 0));
            return frames;
        }
        frame.before = m_pending.mid(start, m_searched - start);
        start = m_searched = end + 1;
    }
    m_pending.remove(0, start);
    m_searched -= start;
    return frames;
}

QByteArray DeltaDecoder::request(const QByteArray& command) {
    return QByteArray(R"([ "$@_number" = )" + QByteArray::number(m_decodedRequest) + " ] || @=; now=$(")
               .replace('@', m_name) +
           command +
           QByteArray(R"(); changes "$@" "$now" && @=$now && @_number=)" + QByteArray::number(++m_lastRequest))
               .replace('@', m_name);
}

std::optional<QByteArray> DeltaDecoder::decode(const Reply& reply) {
    const QList<QByteArray> before = std::exchange(m_lines, {});
    m_decodedRequest = -1;
    if (reply.status != Reply::Fine)
        return std::nullopt;
    for (const QByteArray& change : reply.output.split('\n')) {
        const QList<QByteArray> numbers = change.startsWith('+') ? QList<QByteArray>() : change.split(' ');
        const qint64 first = numbers.value(0).toInt();
        const qint64 count = numbers.value(1).toInt();
        if (change.startsWith('+'))
            m_lines += change.mid(1);
        else if (first >= 1 && count >= 1 && first - 1 + count <= before.size())
            m_lines += before.mid(first - 1, count);
        else if (!change.isEmpty())
            return std::nullopt;
    }
    m_decodedRequest = m_lastRequest;
    return m_lines.join('\n') + '\n';
}

Greeting parseGreeting(const QByteArray& output) {
    const QStringList lines = QString::fromUtf8(output).split(u'\n');
    const QString id = lines.value(3);
    Greeting greeting{.nowSeconds = lines.value(0).section(u' ', 0, 0).toUInt(),
                      .system = lines.value(0).section(u' ', 1),
                      .lacking = lines.value(1).trimmed(),
                      .machineName = lines.value(2),
                      .user = {id.toLongLong(), lines.value(4).isEmpty() ? id : lines.value(4), id == u'0'},
                      .bootMs = qint64(lines.value(5).toUInt()) * 1000,
                      .home = lines.mid(8).join(u'\n')};
    if (const int ticks = lines.value(6).toInt(); ticks > 0)
        greeting.units.ticksPerSecond = ticks;
    if (const int page = lines.value(7).toInt(); page > 0)
        greeting.units.pageBytes = page;
    return greeting;
}

std::optional<StatResults> parseStatResults(const QByteArray& output) {
    StatResults results;
    bool isWhole = false;
    for (qsizetype start = 0, end = 0; (end = output.indexOf("//\n", start)) >= 0; start = end + 3) {
        const QByteArray record = output.mid(start, end - start);
        const auto info = record.startsWith('!') ? std::nullopt : parseRecord(record);
        if (info)
            results.files.insert(info->path, *info);
        else if (record.startsWith('!') && record.size() > 3)
            results.failures.insert(QString::fromUtf8(record.mid(3)), record[1] - '0');
        isWhole = info && info->path == u'/';
    }
    return isWhole ? std::optional(results) : std::nullopt;
}

Result<QList<FileInfo>> StatResults::list(const QString& folder) const {
    const QString tidy = tidyPath(folder);
    if (const int status = tidy.isEmpty() ? int(Reply::Missing) : failures.value(u'L' + tidy))
        return problemOf(status, folder);
    const QString prefix = joinPath(tidy, {});
    QList<FileInfo> entries;
    for (auto file = files.upperBound(prefix); file != files.end() && file.key().startsWith(prefix); ++file) {
        if (const QString name = file.key().mid(prefix.size()); !name.contains(u'/'))
            entries.emplaceBack(*file).path = joinPath(folder, name);
    }
    return entries;
}

Result<FileInfo> StatResults::stat(const QString& path) const {
    const auto file = files.find(tidyPath(path));
    if (file == files.end())
        return problemOf(failures.value(u'S' + tidyPath(path), Reply::Missing), path);
    FileInfo info = *file;
    info.path = path;
    return info;
}

Problem problemOf(int status, const QString& path) {
    switch (status) {
    case Reply::Missing:
        return {Problem::Missing, path};
    case Reply::Denied:
        return {Problem::Denied, path};
    case Reply::NotRegular:
        return {Problem::NotRegular, path};
    default:
        return {Problem::InputOutput, path, Tr::tr("the host could not read it")};
    }
}

} // namespace tw::wire
