#include "trainers/generic.h"

#include "trainers/console_report.h"
#include "trainers/event_files.h"

#include <re2/re2.h>

namespace tw {

bool GenericTrainer::ownsFolder(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) const {
    if (std::ranges::any_of(entries, [&](const FileInfo& entry) { return isEventFile(host, entry); }))
        return true;
    // Beside subfolders, a log is more likely that of a run somewhere below.
    return !filesOf(host, folder, entries, {}).logFile.isEmpty() &&
           std::ranges::find(entries, FileInfo::Folder, &FileInfo::kind) == entries.end();
}

RunFiles GenericTrainer::filesOf(const FileSystem& /*host*/, const QString& folder, const QList<FileInfo>& entries,
                                 const QVariantMap& /*settings*/) const {
    return {.loggingDir = folder, .eventDirs = {folder}, .rowsFile = {}, .logFile = entryNamed(entries, u"run.log"_s)};
}

bool GenericTrainer::readConsole(std::string_view line, ConsoleReport& report) const {
    static const RE2 head(R"(Iter\(train\) +\[ *(\d{1,15})/ *(\d{1,15})\])");
    static const RE2 figure(R"(([\w/]+): (\S+))");
    re2::StringPiece rest(line);
    qint64 step = 0;
    qint64 total = 0;
    if (!contains(line, "Iter(train)") || !RE2::FindAndConsume(&rest, head, &step, &total))
        return false;
    report.latest = {.step = step, .maxSteps = total};
    for (std::string key, text; RE2::FindAndConsume(&rest, figure, &key, &text);) {
        if (const auto value = printedNumber(text))
            report.add(step, key, *value);
    }
    return true;
}

} // namespace tw
