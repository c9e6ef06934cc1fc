#include "formats/mlflow/mlflow_metric.h"

#include "base/printed_values.h"
#include "formats/common/logged_launch.h"

namespace tw {

bool MlflowMetric::takeLine(std::string_view line) {
    const auto nextWord = [&line] {
        line = withoutBlanks(line);
        const std::string_view word = line.substr(0, line.find(' '));
        line.remove_prefix(word.size());
        return word;
    };
    if (withoutBlanks(line).empty())
        return true;
    const std::optional<qint64> timeMs = printedCount(nextWord());
    const std::optional<double> value = printedNumber(nextWord());
    const std::string_view counted = nextWord();
    const std::optional<qint64> step = counted.empty() ? 0 : printedCount(counted);
    if (!timeMs || !value || !step)
        return false;
    m_track.add(*step, *value, (double(*timeMs) + 0.5) / 1000);
    return true;
}

bool MlflowMetric::skipTo(qint64 offset) {
    if (!LineParser::skipTo(offset))
        return false;
    m_points.noteSkip();
    return true;
}

Records MlflowMetric::records(const FileInfo& file) {
    Section section = sectionsOf(m_points).back();
    if (!m_track.falls().empty() && section.startsAfresh) // The other keys' files do not say where a new model began.
        section = {{{m_tag, m_track.curve()}}};
    const qint64 writtenMs = m_tag.startsWith(kSystemPrefix) ? 0 : file.modifiedMs;
    return {.launches = {{.endMs = newestTimeIn(section.curves), .modifiedMs = writtenMs, .points = {section}}},
            .staleTags = m_points.staleTags(),
            .mayHideRestart = m_points.mayHideRestart()};
}

} // namespace tw
