#include "trainers/metric_rows.h"

namespace tw {

void MetricRows::feed(std::string_view bytes) {
    constexpr std::string_view kBlanks(" \t\r\0", 4);
    for (bytes = m_filter.feed(bytes); !bytes.empty();) {
        // A lone \r ends a line too, as some editors save them.
        const size_t end = qMin(bytes.find_first_of("\r\n"), bytes.size());
        m_line += bytes.substr(0, qMin(end, kLongestLine - m_line.size()));
        const bool isEnded = end < bytes.size();
        // The last line of a file may never get its line end, so it counts as soon as it is whole.
        const size_t first = m_line.find_first_not_of(kBlanks);
        const size_t last = m_line.find_last_not_of(kBlanks);
        if ((!m_isLineTaken || m_isLineSummary) && first != std::string::npos && (isEnded || m_line[last] == '}')) {
            m_isLineTaken = take(std::string_view(m_line).substr(first, last + 1 - first));
            if (isEnded && !m_isLineTaken && m_badLines++ == 0)
                m_firstBadLine = m_lineNumber;
        }
        if (!isEnded)
            break;
        m_lineNumber += bytes[end] == '\n' ? 1 : 0;
        m_line.clear();
        m_isLineTaken = m_isLineSummary = false;
        bytes.remove_prefix(end + 1);
    }
}

bool MetricRows::take(std::string_view line) {
    const auto row = isUtf8(line) ? m_trainer->readRow(line) : m_trainer->readRow(view(decodeText(line).toUtf8()));
    if (!row)
        return false;
    if (row->isSummary) {
        m_latest.isSummary = true;
        m_latest.isCompletion = m_latest.isCompletion || row->isCompletion;
        m_isLineSummary = true;
        return true;
    }
    if (!row->step)
        return true;
    if (m_latest.step >= 0 && row->step > m_latest.step)
        m_widestGap = qMax(m_widestGap, *row->step - *m_latest.step);
    if (row->step != m_latest.step)
        m_latest.isCompletion = m_latest.isSummary = false;
    m_latest.isCompletion = m_latest.isCompletion || row->isCompletion;
    m_latest.step = row->step;
    if (row->maxSteps)
        m_latest.maxSteps = row->maxSteps;
    if (row->secondsPerStep)
        m_latest.secondsPerStep = row->secondsPerStep;
    for (const auto& [tag, value] : row->values)
        m_points.track(tag.toStdString()).add(*row->step, value, 0);
    return true;
}

Problems MetricRows::problems(const QString& path) const {
    if (m_badLines == 0)
        return {};
    return {{.kind = Problem::BadRows, .path = path, .position = m_firstBadLine, .amount = m_badLines}};
}

} // namespace tw
