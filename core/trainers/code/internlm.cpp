#include "base/paths.h"
#include "trainers/trainer_code.h"

#include <QRegularExpression>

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

void chooseRankFolders(RunFiles& files, const FileSystem& host, const QString& folder, const QList<FileInfo>& entries,
                       const QVariantMap& /*settings*/) {
    for (const QString& rank : std::exchange(files.eventDirs, {})) {
        const bool isMain = baseName(rank).startsWith("main_"_L1);
        if (rank == folder || (!isMain && entries.size() > kMostRanksRead))
            continue;
        files.eventDirs += rank;
        // A figure with several parts gets a folder for each, all under one tag. The first stands for it.
        const QList<FileInfo> inside = isMain ? host.list(rank).valueOr({}) : QList<FileInfo>();
        const auto norm = std::ranges::find_if(
            inside, [](const FileInfo& part) { return baseName(part.path).startsWith("grad_norm_"_L1); });
        if (norm != inside.end())
            files.eventDirs += norm->path;
    }
}

QList<RankLocation> internLmRanksIn(const Texts& texts) {
    static const QRegularExpression place(uR"(hostname=(\S+)\s+device=(\S+))"_s);
    constexpr auto kRank = "mapping_"_L1;
    QList<RankLocation> ranks;
    for (auto text = texts.lowerBound(kRank); text != texts.end() && text.key().startsWith(kRank); ++text) {
        const QString name = text.key().section(u'/', 0, 0);
        if (const auto match = place.match(lastText(texts, name)); match.hasMatch())
            ranks += RankLocation{name.mid(kRank.size()), match.captured(1), match.captured(2)};
    }
    std::ranges::stable_sort(
        ranks, {}, [](const RankLocation& rank) { return rank.name.section(u'=', 1).section(u'_', 0, 0).toInt(); });
    return ranks;
}

std::optional<QVariantMap> internLmSettingsIn(const Texts& texts) {
    if (internLmRanksIn(texts).isEmpty())
        return std::nullopt;
    QVariantMap settings = plainAssignments(lastText(texts, u"config"_s));
    for (const QString& name : {u"cmd"_s, u"job_name"_s}) {
        if (const QString text = lastText(texts, name); !text.isEmpty())
            settings[name] = text;
    }
    return settings;
}

} // namespace

TrainerCode internLmCode() {
    return {.adjustFiles = {chooseRankFolders}, .settingsIn = {internLmSettingsIn}, .ranksIn = {internLmRanksIn}};
}

} // namespace tw
