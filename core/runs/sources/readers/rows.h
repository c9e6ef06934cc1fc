#pragma once

#include "formats/rows/metric_rows.h"
#include "runs/sources/format_reader.h"
#include "runs/sources/text_source.h"

namespace tw {

class RowsSource : public TextSource {
public:
    RowsSource(QString path, const RowLayout& layout) : TextSource(std::move(path)), m_layout(layout), m_rows(layout) {}

    [[nodiscard]] MetricRows& rows() { return m_rows; }

private:
    void forgetText() override { m_rows = MetricRows(m_layout); }
    void take(std::string_view text) override { m_rows.feed(text); }
    bool skipTo(const Host& host, qint64 offset) override {
        const bool isSkipped = jumpTo(host, offset);
        if (isSkipped)
            m_rows.noteSkip();
        return isSkipped;
    }
    [[nodiscard]] Problems contentProblems() const override {
        return TextSource::contentProblems() + m_rows.problems(path());
    }

    const RowLayout& m_layout;
    MetricRows m_rows;
};

/// Follows the file of JSON lines that the trainer's profile names.
class RowsReader : public FormatReader {
    bool poll(SourcePoll& poll) override {
        const QString& path = poll.listing.rowsFile;
        const bool isAnotherFile = poll.listing.isComplete && (m_source ? m_source->path() : QString()) != path;
        if (isAnotherFile)
            m_source.reset();
        return (!path.isEmpty() && poll.read(poll.follow(m_source, path, poll.trainer.profile().rows))) ||
               isAnotherFile;
    }

    void addTo(FileContents& contents) override {
        if (!m_source)
            return;
        for (MetricRows::LaunchRows& rows : m_source->rows().launches()) {
            contents.rows.push_back({.modifiedMs = m_source->info().modifiedMs,
                                     .points = sectionsOf(rows.points),
                                     .progress = rows.latest,
                                     .stepsBetweenRows = qMax<qint64>(1, rows.widestGap)});
            contents.staleTags += rows.points.staleTags();
        }
        contents.mayHideRestart = contents.mayHideRestart || (m_source->isSkimmed() && contents.rows.size() > 1);
    }

    [[nodiscard]] std::vector<const Source*> sources() const override { return {m_source.get()}; }

    std::unique_ptr<RowsSource> m_source;
};

} // namespace tw
