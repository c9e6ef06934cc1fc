#include "sources/log_source.h"
#include "text/numbers.h"

namespace tw {

namespace {

template <typename OnText, typename OnBar>
class RowCallbacks : public LogListener {
public:
    RowCallbacks(OnText text, OnBar bar) : m_onText(std::move(text)), m_onBar(std::move(bar)) {}

    void onText(const FoundRow& row) override { m_onText(row.text); }
    void onBar(const FoundRow& /*row*/, const Bar& bar, bool isNested) override { m_onBar(bar, isNested); }

private:
    OnText m_onText;
    OnBar m_onBar;
};

} // namespace

void LogSource::onText(const FoundRow& row) {
    m_evidence.onText(row);
    if (!m_limits.readsMetrics)
        return;
    const std::optional<qint64> before = m_report.latest.step;
    m_report.readText(row.text);
    if (m_report.latest.step != before)
        m_evidence.onStep(m_report.latest.step.value_or(0));
}

void LogSource::onBar(const FoundRow& row, const Bar& bar, bool isNested) {
    m_evidence.onBar(row, bar, isNested);
    if (m_limits.readsMetrics && m_report.readBar(bar, isNested))
        m_evidence.onStep(wholeOf(bar.done));
}

void LogSource::readStart(const Host& host) {
    ConsoleReport start;
    RowCallbacks listener([&](std::string_view text) { start.readText(text); }, [](const Bar&, bool) {});
    LogFolder().feed(
        view(host.readRange(path(), 0, std::min({m_skippedBytes, m_limits.bytes, 512 * kKiB})).valueOr({})), listener);
    m_report.settings = start.settings;
    m_report.latest.maxSteps = start.latest.maxSteps;
    if (start.trainer())
        m_report.claim(*start.trainer());
}

MetricRow LogSource::progress() const {
    MetricRow row = m_report.latest;
    RowCallbacks listener([](std::string_view) {},
                          [&](const Bar& bar, bool isNested) {
                              if (m_report.isTrainingBar(bar, isNested)) {
                                  row.step = wholeOf(bar.done);
                                  row.secondsPerStep = bar.secondsPerUnit;
                              }
                          });
    m_folder.peek(listener);
    return row;
}

QList<Attempt> LogSource::attempts() const {
    LogEvidence evidence = m_evidence;
    m_folder.peek(evidence);
    QList<Attempt> attempts = evidence.attempts();
    for (Attempt& attempt : attempts) {
        attempt.file = path();
        for (qint64* line : {&attempt.evidenceLine, &attempt.cause.line})
            *line += *line > 0 ? m_skippedLines.value_or(0) : 0;
    }
    return attempts;
}

void LogSource::forgetText() {
    m_folder = LogFolder();
    m_evidence = {};
    m_report = {};
    m_skippedBytes = 0;
    m_skippedLines.reset();
}

void LogSource::beforeReading(const Host& host) {
    TextSource::beforeReading(host);
    if (position() == 0 && info().size > m_limits.bytes && jumpTo(host, info().size - m_limits.bytes)) {
        m_skippedBytes = position();
        m_folder = LogFolder(position());
        if (m_limits.readsMetrics)
            readStart(host);
    }
}

void LogSource::reachedEnd(const Host& host) {
    const auto isQuoted = [](const Attempt& attempt) {
        return attempt.cause.signature || (attempt.ending != Attempt::Open && attempt.ending != Attempt::Finished);
    };
    if (!m_limits.countsLines || !hasSkippedStart() || m_skippedLines || std::ranges::none_of(attempts(), isQuoted))
        return;
    if (const auto lines = host.countLines(path(), m_skippedBytes))
        m_skippedLines = *lines;
}

} // namespace tw
