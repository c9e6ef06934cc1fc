#include "discovery/part_folders.h"

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/literals.h"
#include "base/paths.h"
#include "formats/events/event_contents.h"
#include "formats/events/records.h"
#include "model/event_name.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// tensorboardX makes a level of folders for each slash in a tag.
constexpr int kDeepestPart = 4;
constexpr qsizetype kMostPartFolders = 2000;
/// The ranks of one job open their writers within this many seconds.
constexpr qint64 kRankFolderSpreadSeconds = 120;

using EventFiles = QList<std::pair<FileInfo, EventWriterName>>;

EventFiles eventFilesAmong(const QList<FileInfo>& entries) {
    EventFiles files;
    for (const FileInfo& entry : entries) {
        const QString name = baseName(entry.path);
        if (const auto writer =
                entry.kind == FileInfo::File && mayBeEventFile(name) ? parseEventName(name) : std::nullopt)
            files.append({entry, *writer});
    }
    return files;
}

bool isOpenedByOneOf(const EventWriterName& writer, const EventFiles& earlier) {
    return std::ranges::any_of(earlier, [&](const auto& file) {
        return file.second.pid == writer.pid && file.second.machine == writer.machine &&
               file.second.seconds <= writer.seconds;
    });
}

/// A folder whose name, or whose parent's name, holds a rank's number.
struct RankFolder {
    QString path;
    QString above;  ///< The folder that holds those of all ranks.
    QString family; ///< The name without what differs among ranks: the number, the node and a time of day.
    QString below;  ///< What follows the name in the path, such as `/tb`.
    int rank = 0;
    EventFiles files = {}; ///< Set by siblingsOf().
};

std::optional<RankFolder> asRankFolder(const QString& folder) {
    // A sweep over LoRA's rank has such names too.
    static const QRegularExpression rank(uR"((?<![a-z])(?<!lora.)(?:rank|proc|process|worker)[-_=]?(\d{1,6})(?!\d))"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression varying(uR"(node[-_]?\d+|\d\d[-:_]\d\d[-:_]\d\d(?![-:_]?\d)|\d{6,})"_s);
    for (const QString& path : {folder, parentOf(folder)}) {
        if (const auto match = rank.match(baseName(path)); match.hasMatch())
            return RankFolder{folder, parentOf(path),
                              baseName(path).remove(match.capturedStart(1), match.capturedLength(1)).remove(varying),
                              folder.mid(path.size()), match.captured(1).toInt()};
    }
    return std::nullopt;
}

/// The folders of the same family, itself included, with their files.
QList<RankFolder> siblingsOf(const Host& host, const RankFolder& own) {
    QList<RankFolder> siblings;
    for (const FileInfo& entry : host.list(own.above).valueOr({})) {
        if (const auto other = entry.kind == FileInfo::Folder ? asRankFolder(entry.path + own.below) : std::nullopt;
            other && other->above == own.above && other->family == own.family)
            siblings.emplaceBack(*other).files = eventFilesAmong(host.list(other->path).valueOr({}));
    }
    return siblings;
}

/// The folder of rank 0 that began nearest in time. Empty if none began together with it.
QString firstRankFor(const RankFolder& later, const QList<RankFolder>& siblings) {
    QString found;
    qint64 leastApart = kRankFolderSpreadSeconds + 1;
    for (const RankFolder& first : siblings) {
        for (const auto& [file, writer] : first.rank == 0 && later.rank > 0 ? first.files : EventFiles()) {
            for (const auto& own : later.files) {
                if (const qint64 apart = qAbs(own.second.seconds - writer.seconds); apart < leastApart) {
                    leastApart = apart;
                    found = first.path;
                }
            }
        }
    }
    return found;
}

void findBeside(const Host& host, const QString& folder, const EventFiles& own, PartFolders& parts) {
    const auto hasSameWriter = [&](const auto& file) { return file.second.pid && isOpenedByOneOf(file.second, own); };
    if (const QString validation = joinPath(parentOf(folder), u"validation"_s);
        baseName(folder) == "train"_L1 &&
        std::ranges::any_of(eventFilesAmong(host.list(validation).valueOr({})), hasSameWriter))
        parts.insert(validation, {PartFolder::Validation});

    const std::optional<RankFolder> first = asRankFolder(folder);
    const QList<RankFolder> siblings = first && first->rank == 0 ? siblingsOf(host, *first) : QList<RankFolder>();
    for (const RankFolder& other : siblings) {
        if (firstRankFor(other, siblings) == folder)
            parts.insert(other.path, {PartFolder::Rank});
    }
}

} // namespace

QString PartFolder::tagOf(const QString& ownTag) const {
    if (kind == Line)
        return ownTag + u'/' + key;
    return kind == Validation ? QString("validation/"_L1 + ownTag) : ownTag;
}

const PartFinder::FirstRecords& PartFinder::firstRecordsOf(const Host& host, const FileInfo& file) {
    FirstRecords& first = m_read[file.path];
    if (!first.tags.isEmpty())
        return first;
    const QByteArray start = host.readRange(file.path, 0, qMin(file.size, 64 * kKiB)).valueOr({});
    EventContents contents;
    contents.add(RecordScanner().scan(view(start)));
    for (const auto& [tag, track] : contents.points().tracks())
        first.tags += fromUtf8(tag);
    first.hyperparameters = contents.hyperparameters();
    return first;
}

void PartFinder::findBelow(const Host& host, const QString& folder, const QList<FileInfo>& entries,
                           PartFolders& parts) {
    const EventFiles own = eventFilesAmong(entries);
    QStringList waiting;
    const auto addSubfolders = [&](const QList<FileInfo>& listing) {
        for (const FileInfo& entry : listing) {
            const QString name = baseName(entry.path);
            if (entry.kind == FileInfo::Folder && !name.startsWith(u'.') && !name.startsWith("checkpoint"_L1) &&
                waiting.size() < kMostPartFolders)
                waiting += entry.path;
        }
    };
    QMap<qint64, QList<std::pair<QString, QVariantMap>>> trials; // By the pid that wrote them.
    addSubfolders(entries);
    for (qsizetype index = 0; index < waiting.size(); ++index) {
        const QString path = waiting[index];
        const QString name = path.mid(folder.size() + 1);
        const QList<FileInfo> listing = host.list(path).valueOr({});
        const EventFiles files = eventFilesAmong(listing);
        const bool holdsOnlyFolders = std::ranges::count(listing, FileInfo::File, &FileInfo::kind) == 0;
        if (holdsOnlyFolders && name.count(u'/') + 1 < kDeepestPart)
            addSubfolders(listing);
        if (files.isEmpty() || !isOpenedByOneOf(files.first().second, own))
            continue;
        const FirstRecords& first = firstRecordsOf(host, files.first().first);
        const QString tag = first.tags.value(0);
        const bool isNamedAfterTag =
            name.startsWith(tag + u'/') || name.startsWith(QString(tag).replace(u'/', u'_') + u'_');
        if (first.tags.size() == 1 && isNamedAfterTag)
            parts.insert(path, {PartFolder::Line, name.mid(tag.size() + 1)});
        else if (!first.hyperparameters.isEmpty())
            trials[files.first().second.pid.value_or(0)].append({path, first.hyperparameters});
    }
    // One writer with several sets of hyperparameters records a sweep, and each of its trials is a run.
    for (const auto& calls : std::as_const(trials)) {
        if (std::ranges::count(calls, calls.first().second, &std::pair<QString, QVariantMap>::second) < calls.size())
            continue;
        for (const auto& [path, hyperparameters] : calls)
            parts.insert(path, {PartFolder::Hyperparameters});
    }
}

PartFolders PartFinder::find(const Host& host, const QString& folder, const QList<FileInfo>& entries) {
    PartFolders parts;
    if (const EventFiles own = eventFilesAmong(entries); !own.isEmpty()) {
        findBelow(host, folder, entries, parts);
        findBeside(host, folder, own, parts);
    }
    return parts;
}

QString wholeRunOf(const Host& host, const QString& folder) {
    QStringList candidates;
    for (QString above = parentOf(folder); candidates.size() < kDeepestPart; above = parentOf(above))
        candidates += above;
    if (std::optional<RankFolder> own = asRankFolder(folder); own && own->rank > 0) {
        own->files = eventFilesAmong(host.list(folder).valueOr({}));
        if (QString first = firstRankFor(*own, siblingsOf(host, *own)); !first.isEmpty())
            return first;
    } else if (baseName(folder) == "validation"_L1) {
        candidates.prepend(joinPath(parentOf(folder), u"train"_s));
    }
    PartFinder finder;
    const auto whole = std::ranges::find_if(candidates, [&](const QString& run) {
        return finder.find(host, run, host.list(run).valueOr({})).contains(folder);
    });
    return whole == candidates.end() ? folder : *whole;
}

} // namespace tw
