// Targets for what a run writes.
#include "analysis/efficiency.h"
#include "base/documents.h"
#include "base/paths.h"
#include "discovery/known_log_signs.h"
#include "engine/report.h"
#include "formats/console/console_report.h"
#include "formats/console/log_decoder.h"
#include "formats/console/log_evidence.h"
#include "formats/events/event_contents.h"
#include "formats/events/records.h"
#include "formats/rows/metric_rows.h"
#include "fuzz/targets.h"
#include "hosts/local/local_host.h"
#include "runs/run_reader.h"
#include "support/event_encoding.h"

#include <QTemporaryDir>

namespace tw::fuzz {
namespace {

/// Where an input is cut in two depends on its last bytes, so the fuzzer can steer it.
size_t cutOf(std::string_view input) {
    return input.size() < 2 ? 0 : (quint8(input.back()) * 256U + quint8(input[input.size() - 2])) % input.size();
}

class Transcript : public LogEvidence {
public:
    Transcript() : LogEvidence(knownLogSigns()) {}

    void onText(const FoundRow& row) override {
        LogEvidence::onText(row);
        rows += toBytes(row.text) + QByteArray::number(row.line);
        readConsoleLine(withoutBlanks(row.text), report);
    }
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override {
        LogEvidence::onBar(row, bar, isNested);
        rows += toBytes(row.text) + QByteArray::number(row.serial);
        report.readBar(bar, isNested);
    }

    QByteArrayList rows;
    ConsoleReport report;
};

/// The input's records with their checksums made right, since no fuzzer would guess them. Lengths count by two bytes.
QByteArray reframed(std::string_view input) {
    constexpr size_t kHeader = RecordScanner::kHeaderSize;
    QByteArray records;
    while (input.size() > kHeader) {
        const std::string_view payload = input.substr(kHeader, quint8(input[0]) + 256U * quint8(input[1]));
        records += encode::record(toBytes(payload));
        input.remove_prefix(qMin(input.size(), kHeader + payload.size() + RecordScanner::kFooterSize));
    }
    return records;
}

} // namespace

void events(std::string_view input) {
    RecordScanner pieces;
    auto payloads = pieces.scan(input.substr(0, cutOf(input)));
    std::ranges::copy(pieces.scan(input.substr(qMin(input.size(), size_t(pieces.position())))),
                      std::back_inserter(payloads));
    insist(payloads == RecordScanner().scan(input), "records are the same wherever the file is cut");

    const QByteArray records = reframed(input);
    EventContents contents;
    for (const std::string_view refused : contents.add(RecordScanner().scan(view(records))))
        insist(!decodeEvent(refused), "only what protobuf refuses is refused");
    for (auto& [tag, track] : contents.points().tracks()) {
        const Series line = track.curve().line;
        std::optional<qint64> last;
        line.forEach(0, line.size(), [&](const Point& point) {
            insist(std::exchange(last, point.step) <= point.step, "the steps of a line never fall");
        });
    }
}

void logs(std::string_view input) {
    if (auto decoder = LogDecoder::forStart(input)) {
        for (std::string_view rest = input; !decoder->next(rest).empty();) {
        }
    }
    const auto rowsOf = [&](size_t cut) {
        Transcript transcript;
        ProgressCollapser folder;
        folder.feed(input.substr(0, cut), transcript);
        folder.feed(input.substr(cut), transcript);
        folder.peek(transcript);
        return transcript.rows;
    };
    insist(rowsOf(0) == rowsOf(cutOf(input)), "rows are the same wherever the log is cut");
}

void dicts(std::string_view input) {
    for (const auto& [key, value] : dictFields(input)) {
        insist(input.find(key) != std::string_view::npos, "a dict's key is in its line");
        (void)printedSetting(fromUtf8(value));
    }
    const QVariantMap document = (input.starts_with('{') ? parseJsonObject(input) : parseYamlMap(input)).valueOr({});
    const Trainer& trainer = *allTrainers()[input.size() % allTrainers().size()];
    ConsoleReport report;
    readConsoleLine(input, report);
    (void)trainer.planOf(document);
    for (const char* name : {"trainer_state.json", "all_results.json", "metrics.json", "info.json", "run.json"})
        (void)trainer.code().readDocuments({{name, document}});
    MetricRows whole(trainer.profile().rows);
    whole.take(input);
    MetricRows pieces(trainer.profile().rows);
    pieces.take(input.substr(0, cutOf(input)));
    pieces.take(input.substr(cutOf(input)));
    insist(whole.records({}).launches.back().lastStep() == pieces.records({}).launches.back().lastStep() &&
               whole.problemsOf({}) == pieces.problemsOf({}),
           "JSON lines are the same wherever they are cut");
}

void lines(std::string_view input) {
    ConsoleReport report;
    Texts texts;
    for (const QByteArray& line : toBytes(input).split('\n')) {
        readConsoleLine(withoutBlanks(view(line)), report);
        const QString text = QString::fromUtf8(line);
        texts[text.section('=', 0, 0)] += TextEntry{0, text.section('=', 1).replace('\r', '\n')};
    }
    std::vector<Timeline> timelines;
    for (const Launch& launch : report.takeEnded())
        timelines.push_back(launch.timeline);
    timelines.push_back(report.timeline);
    (void)efficiencyOf(timelines, report.settings, report.latest.step);
    for (const Trainer* trainer : allTrainers()) {
        (void)trainer->planOf(trainer->code().settingsIn(texts).value_or(report.settings));
        (void)trainer->code().ranksIn(texts);
        if (const auto launches = trainer->code().readProgress(input); !launches.empty())
            (void)efficiencyOf(launches, report.settings);
    }
}

/// The input is a run's files, each behind a line `@@ NAME`. All of it is read, judged and reported on.
void runs(std::string_view input) {
    static const QByteArrayList names{"args.json",
                                      "logging.jsonl",
                                      "trainer_log.jsonl",
                                      "trainer_state.json",
                                      "run.log",
                                      "run.json",
                                      "config.json",
                                      "metrics.json",
                                      "all_results.json",
                                      "events.out.tfevents.1.a.1.0",
                                      "events.out.tfevents.2.a.2.0"};
    const QTemporaryDir folder;
    const QByteArray bytes = '\n' + toBytes(input);
    for (const QByteArray& name : names) {
        const QByteArray heading = "\n@@ " + name + '\n';
        const qsizetype at = bytes.indexOf(heading);
        QFile file(folder.filePath(name));
        if (at < 0 || !file.open(QIODevice::WriteOnly))
            continue;
        const qsizetype start = at + heading.size();
        const QByteArray body = bytes.mid(start, bytes.indexOf("\n@@ ", start) - start);
        file.write(name.startsWith("events") ? reframed(view(body)) : body);
    }
    const DetailPtr run = RunReader(std::make_shared<LocalHost>()).load({.record = {.location = {folder.path(), {}}}});
    insist(!reportOf(*run).isEmpty(), "every run has a report");
}

} // namespace tw::fuzz
