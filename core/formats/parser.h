#pragma once

#include "base/file_system.h"
#include "model/launch.h"
#include "model/logged_table.h"

namespace tw {

/// What one file holds.
struct Records {
    Launches launches = {};
    LoggedTable completions = {};
    // Only for a file of which parts were skipped.
    QStringList staleTags = {};  ///< The tags whose last point may be in a skipped part.
    bool mayHideRestart = false; ///< A skipped part may hold the start of another launch.
};

/// Turns the bytes of one file into records. It reads nothing itself, and the result is the same wherever the bytes
/// are cut. A file that is replaced gets a new parser.
class Parser {
public:
    Parser() = default;
    virtual ~Parser() = default;
    Q_DISABLE_COPY_MOVE(Parser)

    /// Takes bytes that start at position(). They stay valid until the next feed() or pause() returns.
    virtual void feed(std::string_view bytes) = 0;
    /// All that has been fed so far.
    [[nodiscard]] virtual Records records(const FileInfo& /*file*/) { return {}; }
    [[nodiscard]] virtual Problems problemsOf(const QString& path) const = 0;

    /// Where to read next, and the fewest bytes that are of use there.
    [[nodiscard]] virtual qint64 position() const = 0;
    [[nodiscard]] virtual qint64 needed() const = 0;
    /// The end of the last good record. If a byte before it changes, the file must be read again.
    [[nodiscard]] virtual qint64 settled() const { return position(); }
    /// The first few damaged stretches before settled(). On NFS, their true bytes may still arrive.
    [[nodiscard]] virtual QList<Span> damage() const = 0;
    /// True while some bytes may yet be filled in without the file's size or times showing it.
    [[nodiscard]] virtual bool isInDoubt() const = 0;
    /// Goes on with what begins at or after `offset`. False for a file that can only be read in order.
    virtual bool skipTo(qint64 offset) = 0;

    /// Each look at the file begins with resume() and ends with pause().
    /// `earlier` has the run's previous file, or is null.
    virtual void resume(qint64 fileSize, const Parser* earlier) = 0;
    virtual void pause(bool /*hasReachedEnd*/) {}
};

} // namespace tw
