#pragma once

#include "discovery/run_finder.h"
#include "hosts/local/stored_file.h"
#include "model/run_catalog.h"

#include <functional>

namespace tw {

/// The file of remembered runs, shared by the window and the command line. See docs/reference/stored-files.md.
class RunStore {
public:
    using Edit = std::function<void(RunCatalog&)>;
    struct Outcome {
        RunCatalog catalog;
        Problems problems;
    };

    [[nodiscard]] static QString defaultPath() { return dataPath(QStringLiteral("runs.json")); }
    explicit RunStore(QString path = defaultPath()) : m_path(std::move(path)) {}

    /// The folder of the HistoryStore beside this file.
    [[nodiscard]] QString historyFolder() const;
    [[nodiscard]] QString folder() const;
    /// Each host has a file of its own, beside this one.
    [[nodiscard]] RunStore of(const Host& host) const;

    [[nodiscard]] Outcome load() const;
    /// Differs once the file has been rewritten.
    [[nodiscard]] FileInfo stamp() const;
    /// Reads, edits and atomically rewrites the file, under a lock. The outcome has the edits even if saving failed.
    [[nodiscard]] Outcome update(const QList<Edit>& edits) const;

private:
    QString m_path;
};

/// False for the demo, for one of two tasks in a folder, and for a task whose folder cannot be reached once it is gone.
[[nodiscard]] bool isWorthRemembering(const Host& host, const Task& task);

} // namespace tw
