#include "formats/events/merged_launch.h"

#include "base/literals.h"

namespace tw {

MergedLaunch::MergedLaunch(Launch file) : m_launch(std::move(file)) {
    noteFile(m_launch.writers);
    m_mainTag = m_launch.points.front().isAfterTraining ? m_launch.mainTag() : m_mainTag;
}

void MergedLaunch::add(Launch file) {
    m_launch.endMs = qMax(m_launch.endMs, file.endMs);
    m_launch.modifiedMs = qMax(m_launch.modifiedMs, file.modifiedMs);
    m_launch.writers += file.writers;
    m_launch.hyperparameters.insert(file.hyperparameters);
    m_launch.results.insert(file.results);
    for (auto text = file.texts.cbegin(); text != file.texts.cend(); ++text)
        m_launch.texts[text.key()] += *text;
    mergeMedia(m_launch.media, file.media);
    if (m_launch.settings.isEmpty())
        m_launch.settings = file.settings;
    m_launch.points.push_back(std::move(file.points.front()));
    noteFile(file.writers);
}

void MergedLaunch::noteFile(const QList<EventWriterName>& writers) {
    for (const EventWriterName& writer : writers) {
        if (writer.pid && !m_machinesByPid[*writer.pid].contains(writer.machine))
            m_machinesByPid[*writer.pid] += writer.machine;
    }
    const Section& section = m_launch.points.back();
    const QString tag = section.isAfterTraining ? QString() : tw::mainTag(section.curves);
    if (!tag.isEmpty() && !m_mainTagsOfFiles.contains(tag))
        m_mainTagsOfFiles[tag].line = section.curves[tag].line;
    m_mainTag = tw::mainTag(m_mainTagsOfFiles);
    const auto isClosingTag = [](const QString& name) { return name.startsWith("train/train_"_L1); };
    if (std::any_of(section.curves.keyBegin(), section.curves.keyEnd(), isClosingTag))
        m_trainingEnd = m_launch.trainingEndPoint();
}

const Series& MergedLaunch::line(const QString& tag) const {
    auto& [joined, sections] = m_lines[tag];
    for (; sections < m_launch.points.size(); ++sections) {
        const Section& section = m_launch.points[sections];
        if (const auto curve = section.curves.find(tag); curve != section.curves.end() && !section.isAfterTraining) {
            const Series& own = curve->line;
            joined.append(own, joined.isEmpty() ? 0 : own.upperBound(joined.last().step), own.size());
        }
    }
    return joined;
}

bool MergedLaunch::isWrittenBy(const EventWriterName& process) const {
    const auto known = process.pid ? m_machinesByPid.find(*process.pid) : m_machinesByPid.end();
    return known != m_machinesByPid.end() &&
           std::ranges::any_of(known->second, [&](const QString& machine) { return process.isFrom(machine); });
}

} // namespace tw
