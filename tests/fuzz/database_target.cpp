// The target for loggers' SQLite databases. What follows `@@WAL@@` in an input is the database's write-ahead log.
#include "formats/databases/database_run_parser.h"
#include "formats/databases/database_runs.h"
#include "fuzz/targets.h"

namespace tw::fuzz {
namespace {

class DatabaseInMemory : public FileSystem {
public:
    explicit DatabaseInMemory(std::string_view input) {
        constexpr std::string_view kMark = "@@WAL@@";
        static quint64 inputs = 0;
        m_inode = ++inputs;
        m_files["/a.db"] = input.substr(0, input.find(kMark));
        m_files["/a.db-wal"] = input.substr(qMin(input.size(), m_files["/a.db"].size() + kMark.size()));
    }

    [[nodiscard]] qint64 nowMs() const override { return 1'000'000; }
    Result<QList<FileInfo>> list(const QString& folder) const override { return Problem{Problem::Missing, folder}; }
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override {
        QList<Result<FileInfo>> infos;
        for (const QString& path : paths) {
            const FileInfo info{path, FileInfo::File, qint64(m_files.value(path).size()), 0, 0, 1, m_inode};
            infos += m_files.contains(path) ? Result(info) : Problem{Problem::Missing, path};
        }
        return infos;
    }
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override {
        const std::string_view bytes = m_files.value(path);
        return qint64(bytes.copy(into.data(), into.size(), qMin(size_t(offset), bytes.size())));
    }
    [[nodiscard]] QString canonical(const QString& path) const override { return path; }
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& /*path*/) const override { return std::nullopt; }

private:
    quint64 m_inode = 0;
    QMap<QString, std::string_view> m_files;
};

} // namespace

void databases(std::string_view input) {
    const DatabaseInMemory files(input);
    for (const DatabaseRun& run : runsInDatabase(files, "/a.db").runs.mid(0, 8)) {
        const auto named = databaseRunAt(files, withNameForId(files, run.address));
        insist(named && named->id == run.id, "the path that is shown for a run opens that run");
        DatabaseRunParser parser(run.address);
        for (qint64 budget = kKiB; !parser.fetchRows(files, budget);)
            budget = kKiB;
        insist(!parser.records({}).launches.empty(), "a run has a launch");
    }
}

} // namespace tw::fuzz
