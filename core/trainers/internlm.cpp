#include "trainers/internlm.h"

#include "base/numbers.h"
#include "base/paths.h"
#include "trainers/console_report.h"

#include <QRegularExpression>

#include <re2/re2.h>

namespace tw {
namespace {

/// The other ranks' folders hold only their host and device, and each costs a listing at every poll.
constexpr qsizetype kMostRanksRead = 64;

QString lastText(const Texts& texts, const QString& name) {
    const QList<TextEntry> entries = texts.value(name + "/text_summary"_L1);
    return entries.value(entries.size() - 1).text;
}

/// The configuration is Python. Its plain assignments are picked out, at any depth, and nothing in it is run.
QVariantMap plainAssignments(const QString& source) {
    static const QRegularExpression assignment(
        uR"re((?:^|[\n(,])\s*(\w+)\s*=\s*(?:"([^"\n]*)"|([-\w.+]+))\s*(?=[,)\n#]|$))re"_s);
    QVariantMap settings;
    for (const QRegularExpressionMatch& match : assignment.globalMatch(source)) {
        const QString word = match.captured(3);
        if (!settings.contains(match.captured(1)))
            settings[match.captured(1)] =
                word.isEmpty() ? match.captured(2) : settings.value(word, printedSetting(word));
    }
    return settings;
}

} // namespace

bool InternLmTrainer::ownsSubfolder(const QString& name) const {
    static const QRegularExpression rank(uR"(^(main_)?dp=\d+(_[a-z]+=\d+)+$)"_s);
    return rank.match(name).hasMatch();
}

bool InternLmTrainer::ownsFolder(const FileSystem& /*host*/, const QString& /*folder*/,
                                 const QList<FileInfo>& entries) const {
    return std::ranges::any_of(entries, [this](const FileInfo& entry) {
        return entry.kind == FileInfo::Folder && ownsSubfolder(baseName(entry.path));
    });
}

RunPlan InternLmTrainer::planOf(const QVariantMap& settings) const {
    RunPlan plan;
    plan.taskType = settings.value(u"cmd"_s).toString().contains("sft"_L1) ? u"sft"_s : u"pt"_s;
    if (const qint64 steps = settings.value(u"total_steps"_s).toLongLong(); steps > 0)
        plan.maxSteps = steps;
    return plan;
}

RunFiles InternLmTrainer::filesOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                                  const QVariantMap& /*settings*/) const {
    RunFiles files{.loggingDir = folder};
    for (const FileInfo& entry : entries) {
        const bool isMain = baseName(entry.path).startsWith("main_"_L1);
        if (!ownsSubfolder(baseName(entry.path)) || (!isMain && entries.size() > kMostRanksRead))
            continue;
        files.eventDirs += entry.path;
        // A figure with several parts gets a folder for each, all under one tag. The first stands for it.
        const QList<FileInfo> inside = isMain ? host.list(entry.path).valueOr({}) : QList<FileInfo>();
        const auto norm = std::ranges::find_if(
            inside, [](const FileInfo& part) { return baseName(part.path).startsWith("grad_norm_"_L1); });
        if (norm != inside.end())
            files.eventDirs += norm->path;
    }
    return files;
}

QList<RankPlace> InternLmTrainer::ranksIn(const Texts& texts) const {
    static const QRegularExpression place(uR"(hostname=(\S+)\s+device=(\S+))"_s);
    constexpr auto kRank = "mapping_"_L1;
    QList<RankPlace> ranks;
    for (auto text = texts.lowerBound(kRank); text != texts.end() && text.key().startsWith(kRank); ++text) {
        const QString name = text.key().section(u'/', 0, 0);
        if (const auto match = place.match(lastText(texts, name)); match.hasMatch())
            ranks += RankPlace{name.mid(kRank.size()), match.captured(1), match.captured(2)};
    }
    std::ranges::stable_sort(
        ranks, {}, [](const RankPlace& rank) { return rank.name.section(u'=', 1).section(u'_', 0, 0).toInt(); });
    return ranks;
}

QStringList InternLmTrainer::checkpointFolders(const QString& /*run*/, const QVariantMap& settings) const {
    const QString folder = settings.value(u"save_ckpt_folder"_s).toString();
    return {folder.startsWith("local:"_L1) ? folder.mid(6) : QString()}; // The others are object stores.
}

std::optional<QVariantMap> InternLmTrainer::settingsIn(const Texts& texts) const {
    if (ranksIn(texts).isEmpty())
        return std::nullopt;
    QVariantMap settings = plainAssignments(lastText(texts, u"config"_s));
    for (const QString& name : {u"cmd"_s, u"job_name"_s}) {
        if (const QString text = lastText(texts, name); !text.isEmpty())
            settings[name] = text;
    }
    return settings;
}

bool InternLmTrainer::readConsole(std::string_view line, ConsoleReport& report) const {
    static const RE2 pair(R"((tgs \(tokens/gpu/second\)|[\w/]+)=(?:\{[^:}]*: )?([-+\w.]+))");
    const size_t start = line.find(" -- tflops=");
    if (start == std::string_view::npos)
        return false;
    std::vector<std::pair<std::string, double>> values;
    re2::StringPiece rest(line.data() + start, line.size() - start);
    for (std::string key, text; RE2::FindAndConsume(&rest, pair, &key, &text);) {
        if (const auto value = printedNumber(text))
            values.emplace_back(key, *value);
    }
    const auto batch = std::ranges::find(values, "step", &decltype(values)::value_type::first);
    if (batch == values.end() || !(batch->second >= 0 && batch->second < 1e15))
        return false;
    const qint64 step = wholeOf(batch->second) + 1; // Events count updates from 1, and the log counts batches from 0.
    report.latest.step = step;
    for (const auto& [key, value] : values)
        report.add(step, key, value);
    return true;
}

} // namespace tw
