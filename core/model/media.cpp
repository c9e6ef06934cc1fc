#include "model/media.h"

#include <QSet>

#include <algorithm>

namespace tw {

void MediaSeries::beginFile(MediaKind kind, const QString& path, MediaDecoder decode) {
    m_files += File{kind, path, std::move(decode)};
}

void MediaSeries::add(qint64 step, qint64 timeMs, const Span& span) {
    m_entries += Entry{step, timeMs, span.offset, qint32(span.length), qint32(m_files.size() - 1)};
}

void MediaSeries::setPath(const QString& path) {
    for (File& file : m_files)
        file.path = path;
}

void MediaSeries::merge(const MediaSeries& later) {
    if (isEmpty())
        *this = later;
    else if (!later.isEmpty()) {
        const bool goesOn = later.m_entries.first().step > m_entries.constLast().step;
        if (!goesOn) {
            QSet<qint64> steps;
            for (const Entry& entry : later.m_entries)
                steps += entry.step;
            m_entries.removeIf([&](const Entry& entry) { return steps.contains(entry.step); });
        }
        for (Entry entry : later.m_entries) {
            entry.file += qint32(m_files.size());
            m_entries += entry;
        }
        m_files += later.m_files;
        if (!goesOn)
            std::ranges::stable_sort(m_entries, {}, &Entry::step);
    }
}

void MediaSeries::removeIf(const std::function<bool(qint64, qint64)>& isRemoved) {
    m_entries.removeIf([&](const Entry& entry) { return isRemoved(entry.step, entry.timeMs); });
}

MediaItem MediaSeries::at(qsizetype index) const {
    const Entry& entry = m_entries[index];
    const File& file = m_files[entry.file];
    return {file.kind, entry.step, entry.timeMs, file.path, {entry.offset, entry.length}, file.decode};
}

void mergeMedia(Media& media, const Media& later) {
    for (auto series = later.begin(); series != later.end(); ++series)
        media[series.key()].merge(*series);
}

void resumeMediaAt(Media& media, qint64 firstStep, qint64 lastStep) {
    for (MediaSeries& series : media) {
        if (const qint64 last = series.stepAt(series.size() - 1); last >= firstStep && last <= lastStep)
            series.removeIf([&](qint64 step, qint64 /*timeMs*/) { return step >= firstStep; });
    }
    media.removeIf([](const Media::iterator& series) { return series->isEmpty(); });
}

} // namespace tw
