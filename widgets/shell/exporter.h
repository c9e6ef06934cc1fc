#pragma once

#include "analysis/compare/exports.h"
#include "base/executor.h"
#include "shell/window_parts.h"

namespace tw {

/// Takes the charts, the points and the table of a page to a file or to the clipboard.
class Exporter : public QObject {
    Q_OBJECT

public:
    explicit Exporter(const WindowParts& parts);

private:
    using Fill = std::function<void(const Sink&)>;

    void exportPage();
    void exportCharts(const QList<Plot>& plots, bool toClipboard);
    /// Asks for a file of one of the types. `makeFill` captures the data on this thread, and a worker writes it.
    void askToExport(const QString& name, const QStringList& suffixes,
                     const std::function<Fill(const QString& suffix)>& makeFill);

    RunPage* m_page;
    MessageBanner* m_messages;
    QString m_folder;
};

} // namespace tw
