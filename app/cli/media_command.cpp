#include "analysis/plots/histogram_bars.h"
#include "base/csv.h"
#include "base/format.h"
#include "base/lists.h"
#include "base/paths.h"
#include "commands.h"
#include "media_saver.h"

#include <array>

namespace tw::cli {
namespace {

QByteArray csvOfTable(const LoggedTable& table) {
    std::string text = csvRow(QVariantList(table.columns.begin(), table.columns.end()));
    for (QVariantList row : table.rows) {
        row.resize(table.columns.size());
        text += csvRow(row, CsvText::WithLines);
    }
    return toBytes(text);
}

QByteArray csvOfHistogram(const Histogram& histogram) {
    std::string text = "from,to,count\n";
    for (qsizetype bucket = 0; bucket < histogram.counts.size(); ++bucket)
        text += csvRow({histogram.edges[bucket], histogram.edges[bucket + 1], histogram.counts[bucket]});
    return toBytes(text);
}

/// Prints what it is given as JSON, or else for people, and saves it.
struct MediaOutput {
    JsonWriter* json = nullptr;
    MediaSaver& saver;
    bool printsSteps = false;

    void add(const MediaTag& tag, qint64 step, const MediaContent& content) const {
        if (!content.histogram.counts.isEmpty())
            addHistogram(tag, step, content.histogram);
        for (const LoggedImage& image : content.images)
            addImage(tag, step, image);
        if (!content.table.columns.isEmpty())
            addTable(tag, step, content.table);
    }

private:
    void addLine(qint64 step, const QString& text) const {
        if (printsSteps)
            printLine("  "_L1 + QString::number(step).leftJustified(8) + u' ' + text);
    }

    void addHistogram(const MediaTag& tag, qint64 step, const Histogram& histogram) const {
        const QString file =
            saver.isActive() ? saver.save(tag.name, step, u"csv"_s, csvOfHistogram(histogram)) : QString();
        if (!json) {
            addLine(step,
                    Tr::tr("count %1, lowest %2, median %3, highest %4")
                        .arg(formatCount(qint64(qMin(totalOf(histogram), 1e18))), formatValue(quantileOf(histogram, 0)),
                             formatValue(quantileOf(histogram, 0.5)), formatValue(quantileOf(histogram, 1))));
            return;
        }
        json->beginObject().field("step", step);
        json->field("edges", QVariantList(histogram.edges.begin(), histogram.edges.end()));
        json->field("counts", QVariantList(histogram.counts.begin(), histogram.counts.end()));
        json->textField("file", file).endObject();
    }

    void addImage(const MediaTag& tag, qint64 step, const LoggedImage& image) const {
        const QString format = QString::fromLatin1(image.format);
        const QString file = saver.save(tag.name, step, format, image.bytes);
        if (!json) {
            addLine(
                step,
                u"%1×%2 %3  %4"_s.arg(image.width).arg(image.height).arg(format.toUpper(), image.caption).trimmed());
            return;
        }
        json->beginObject().field("step", step).field("width", image.width).field("height", image.height);
        json->field("format", format).textField("caption", image.caption).textField("file", file).endObject();
    }

    void addTable(const MediaTag& tag, qint64 step, const LoggedTable& table) const {
        const QString file = saver.isActive() ? saver.save(tag.name, step, u"csv"_s, csvOfTable(table)) : QString();
        if (!json) {
            addLine(step,
                    Tr::tr("rows: %1; columns: %2").arg(formatCount(table.rows.size()), table.columns.join(u", "_s)));
            return;
        }
        json->beginObject().field("step", step).field("columns", table.columns).key(u"rows"_s).beginArray();
        for (QVariantList row : table.rows) {
            row.resize(table.columns.size());
            json->value(row);
        }
        json->endArray().textField("file", file).endObject();
    }
};

/// Reads a few items at a time, so that a long run is never held in memory.
Problems readSeries(const Host& host, const MediaTag& tag, const MediaSeries& series, const MediaOutput& output) {
    const qsizetype atOnce = tag.kind == MediaKind::Histogram ? 64 : 1;
    Problems problems;
    for (qsizetype first = 0; first < series.size() && !output.saver.failure(); first += atOnce) {
        QList<MediaItem> items;
        for (qsizetype index = first; index < qMin(first + atOnce, series.size()); ++index)
            items += series.at(index);
        for (qsizetype index = first; const MediaContent& content : readMedia(host, items)) {
            output.add(tag, series.stepAt(index++), content);
            for (const Problem& problem : content.problems) { // Some are the same at each step.
                if (problems.isEmpty() || describe(problems.last()) != describe(problem))
                    problems += problem;
            }
        }
    }
    return problems;
}

void printMediaTags(const Media& media) {
    QList<QStringList> rows{{Tr::tr("TAG"), Tr::tr("KIND"), Tr::tr("LOGGED"), Tr::tr("STEPS")}};
    for (auto series = media.begin(); series != media.end(); ++series) {
        const QString first = QString::number(series->stepAt(0));
        const QString last = QString::number(series->stepAt(series->size() - 1));
        rows += {series.key().name,
                 std::array{Tr::tr("images"), Tr::tr("histogram"), Tr::tr("table")}[size_t(series.key().kind)],
                 formatCount(series->size()), first == last ? first : QString(first + u'-' + last)};
    }
    if (media.isEmpty())
        printLine(Tr::tr("No histograms, images or tables have been logged."));
    else
        printTable(rows);
}

void printMediaJson(const Host& host, const RunDetail& run, const Media& media, MediaSaver& saver) {
    Problems problems;
    printJson([&](JsonWriter& json) {
        json.beginObject();
        for (const auto& [kind, name] :
             {std::pair(MediaKind::Histogram, u"histograms"_s), std::pair(MediaKind::Image, u"images"_s),
              std::pair(MediaKind::Table, u"tables"_s)}) {
            json.key(name).beginObject();
            for (auto series = media.begin(); series != media.end(); ++series) {
                if (series.key().kind != kind)
                    continue;
                json.key(series.key().name).beginArray();
                problems += readSeries(host, series.key(), *series, {&json, saver});
                json.endArray();
            }
            json.endObject();
        }
        json.field("parquet_files", run.completionFiles);
        writeWarnings(json, run.problems + problems);
        json.endObject();
    });
}

} // namespace

ExitStatus showMedia(const HostPtr& host, const RunContext& context, const Options& options) {
    const DetailPtr run = RunReader(host).load(context);
    Media media = run->media;
    if (!options.tags.isEmpty())
        media.removeIf([&](const Media::iterator& series) { return !options.tags.contains(series.key().name); });
    const QStringList names = mapped(media.keys(), &MediaTag::name);
    for (const QString& tag : options.tags) {
        if (!names.contains(tag))
            printError(Tr::tr("%1 has no tag \"%2\".").arg(run->runDir, tag));
    }
    const QString folder =
        options.saveFolder.isEmpty() ? QString() : QDir::cleanPath(QDir(options.saveFolder).absolutePath());
    if (!folder.isEmpty() && !host->isRemote() && isWithin(host->canonical(folder), run->runDir)) {
        printError(Tr::tr("%1 lies in the run's folder, into which Trainwatch never writes.").arg(folder));
        return WrongCall;
    }
    MediaSaver saver(folder);
    if (options.json) {
        printMediaJson(*host, *run, media, saver);
    } else {
        const bool printsSteps = !options.tags.isEmpty();
        Problems problems = run->problems;
        if (!printsSteps)
            printMediaTags(media);
        for (auto series = media.cbegin(); series != media.cend() && (printsSteps || saver.isActive()); ++series) {
            if (printsSteps)
                printLine(series.key().name);
            problems += readSeries(*host, series.key(), *series, {nullptr, saver, printsSteps});
        }
        if (!printsSteps && !run->completionFiles.isEmpty())
            printLine(Tr::tr("Parquet files in %1, which are not read: %2")
                          .arg(parentOf(run->completionFiles.first()), formatCount(run->completionFiles.size())));
        if (saver.isActive())
            printLine(Tr::tr("Files saved in %1: %2").arg(shownPath(folder), formatCount(saver.savedCount())));
        printWarnings(problems);
    }
    const std::optional<Problem>& failure = saver.failure();
    return failure ? refuse(*failure) : Done;
}

} // namespace tw::cli
