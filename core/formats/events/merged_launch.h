#pragma once

#include "model/launch.h"

#include <map>

namespace tw {

/// A launch to which event files are added one by one. It answers as its Launch would, but without going through all
/// the earlier files again: a script that opens a writer for each step leaves thousands.
class MergedLaunch {
public:
    explicit MergedLaunch(Launch file);

    void add(Launch file);
    [[nodiscard]] const Launch& launch() const { return m_launch; }
    [[nodiscard]] Launch take() { return std::move(m_launch); }

    /// Valid until the next add().
    [[nodiscard]] const Series& line(const QString& tag) const;
    [[nodiscard]] const QString& mainTag() const { return m_mainTag; }
    [[nodiscard]] std::optional<Point> trainingEndPoint() const { return m_trainingEnd; }
    [[nodiscard]] bool isWrittenBy(const EventWriterName& process) const;

private:
    struct KnownLine {
        Series line;
        size_t sections = 0; ///< How many of the launch's sections it covers.
    };

    /// Takes note of the launch's last section, which these processes wrote.
    void noteFile(const QList<EventWriterName>& writers);

    Launch m_launch;
    mutable std::map<QString, KnownLine> m_lines;
    Curves m_mainTagsOfFiles;
    QString m_mainTag;
    std::optional<Point> m_trainingEnd;
    std::map<qint64, QStringList> m_machinesByPid;
};

} // namespace tw
