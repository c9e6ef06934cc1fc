#pragma once

#include "hosts/local/stored_database.h"

#include <array>

namespace tw {

/// A database that is kept twice, so that damage to one file loses nothing. Every call may block.
class MirroredDatabase {
public:
    /// The files are `NAME.db` and `NAME-mirror.db`.
    MirroredDatabase(const QString& name, const char* schema);

    /// Runs `work` on each file, so running it twice must do no harm. A file that turns out to be damaged or missing is
    /// made again from the other. If both are damaged, a new database is started, and that is the problem returned.
    [[nodiscard]] std::optional<Problem> write(const StoredDatabase::Work& work) const;
    /// Runs `work` again on the mirror if the first file fails.
    [[nodiscard]] std::optional<Problem> read(const StoredDatabase::Work& work) const;
    /// Looks for damage in the parts that are seldom read, and repairs it as write() does.
    [[nodiscard]] std::optional<Problem> check() const;
    [[nodiscard]] std::optional<Problem> remove() const;
    /// Of both files together.
    [[nodiscard]] qint64 bytes() const;

private:
    [[nodiscard]] bool isMissing(size_t file) const;
    [[nodiscard]] std::optional<Problem> restore(size_t file) const;

    std::array<QString, 2> m_paths;
    const char* m_schema;
};

} // namespace tw
