#include "hosts/process_table.h"

namespace tw {

QList<Process> ProcessTable::all() const {
    QList<Process> found;
    for (const qint64 pid : pids()) {
        if (auto living = process(pid))
            found += std::move(*living);
    }
    return found;
}

} // namespace tw
