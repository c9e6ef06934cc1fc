#include "trainers/profile.h"

#include "base/documents.h"
#include "base/encoding.h"
#include "base/paths.h"

#include <QDateTime>

#include <re2/re2.h>

namespace tw {
namespace {

/// A number that may have commas between its thousands.
std::optional<double> groupedNumber(std::string text) {
    static const RE2 grouped(R"(-?\d{1,3}(,\d{3})+(\.\d+)?)");
    if (contains(text, ",") && RE2::FullMatch(text, grouped))
        std::erase(text, ',');
    return printedNumber(text);
}

std::optional<qint64> groupedCount(std::string_view text) {
    const std::optional<double> count = groupedNumber(std::string(text));
    return count && *count >= 0 && *count < 1e15 ? std::optional(qint64(*count)) : std::nullopt;
}

} // namespace

std::optional<double> printedTime(std::string_view text) {
    const QDateTime time = QDateTime::fromString(fromUtf8(text).replace(u' ', u'T'), Qt::ISODateWithMs);
    return time.isValid() ? std::optional(double(time.toMSecsSinceEpoch()) / 1000) : std::nullopt;
}

TrainerCode codeNamed(const QVariant& name) {
    const QMap<QString, TrainerCode (*)()> all{{u"hugging_face"_s, huggingFaceCode},
                                               {u"internlm"_s, internLmCode},
                                               {u"megatron"_s, megatronCode},
                                               {u"sacred"_s, sacredCode},
                                               {u"swift"_s, swiftCode}};
    if (name.isValid() && !all.contains(name.toString()))
        throw ProfileError{"expected one of "_L1 + all.keys().join(", "_L1)};
    return name.isValid() ? all[name.toString()]() : TrainerCode();
}

Pattern CommandRule::endOfPath(const QVariant& source) {
    const Pattern checked(source); // So that an error quotes the pattern as it was written.
    return checked ? Pattern(u"(?s:.*/)?(?:%1)"_s.arg(source.toString())) : checked;
}

std::optional<Invocation> CommandRule::match(const Program& started) const {
    const QStringList& words = started.arguments;
    std::optional<Invocation> found;
    if (subcommand && program.matches(started.path) && subcommand.matches(words.value(0)))
        found = {true, words.value(0), words.mid(1)};
    else if (!subcommand && program.matches(started.path))
        found = {true, impliedSubcommand, words};
    else if (const auto group = started.interpreter.isEmpty() ? std::nullopt : script.capture(started.path))
        found = {false, group->isEmpty() ? impliedSubcommand : *group, words, isUsersScript};
    if (found)
        found->namesNoFolder = namesNoFolder;
    const auto isGiven = [&](const Pattern& name) {
        return std::ranges::any_of(words, [&](const QString& word) { return name.matches(word.section(u'=', 0, 0)); });
    };
    return found && std::ranges::all_of(flags, isGiven) ? found : std::nullopt;
}

bool FolderSign::anyFits(const QList<FolderSign>& signs, const FileSystem& host, const QString& folder,
                         const QList<FileInfo>& entries) {
    constexpr qsizetype kMostFilesRead = 3;
    const auto exists = [&](const PathPattern& path) { return !path.find(host, entries, 1).isEmpty(); };
    return std::ranges::any_of(signs, [&](const FolderSign& sign) {
        const auto holdsText = [&](const FileInfo& found) {
            const QByteArray start =
                host.readRange(found.path, 0, qBound<qint64>(0, sign.withinBytes, found.size)).valueOr({});
            // An editor may have saved a file of settings as UTF-16. Other files may be binary.
            return sign.holds.occursIn(view(isConfigName(found.path) ? fileToUtf8(view(start)) : start));
        };
        return (!sign.name || sign.name.matches(baseName(folder))) && std::ranges::all_of(sign.has, exists) &&
               std::ranges::none_of(sign.lacks, exists) &&
               (!sign.holds || std::ranges::any_of(sign.file.find(host, entries, kMostFilesRead), holdsText));
    });
}

bool LineRule::read(std::string_view line, ConsoleFigures& report) const {
    if (!contains(line, text))
        return false;
    if (!pattern)
        return true;
    const RE2& regex = pattern.regex();
    std::vector<re2::StringPiece> groups(size_t(regex.NumberOfCapturingGroups()) + 1);
    if (!regex.Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), int(groups.size())))
        return false;
    const auto group = [&](const char* name) {
        const auto named = regex.NamedCapturingGroups().find(name);
        return named == regex.NamedCapturingGroups().end() ? std::string_view()
                                                           : std::string_view(groups[size_t(named->second)]);
    };
    if (const auto total = groupedCount(group("total")))
        report.latest.maxSteps = total;
    const std::optional<qint64> printedStep = groupedCount(group("step"));
    if (!printedStep)
        return true;
    const qint64 step = *printedStep + stepOffset;
    if (!keepsProgress)
        report.latest.step = step;
    const double seconds = printedTime(group("time")).value_or(0);
    const auto addFigure = [&](const std::string& name, std::string value) {
        const auto tag = tags.empty() ? tags.end() : tags.find(QString::fromStdString(name));
        if (const auto figure = groupedNumber(std::move(value)))
            report.add(step, tag == tags.end() ? tagPrefix + name : tag->second.toStdString(), *figure, seconds);
    };
    for (const auto& [name, number] : regex.NamedCapturingGroups()) {
        if (name != "step" && name != "total" && name != "time")
            addFigure(name, std::string(groups[size_t(number)]));
    }
    re2::StringPiece rest(line.substr(size_t(groups[0].data() - line.data())));
    // An empty name ends the search, since an empty match would be found for ever.
    for (std::string name, value;
         figures && RE2::FindAndConsume(&rest, figures.regex(), &name, &value) && !name.empty();)
        addFigure(name, value);
    return true;
}

bool DictRule::read(const Fields& fields, ConsoleFigures& report) const {
    const auto fieldNamed = [&](std::string_view key) {
        return std::ranges::find(fields, key, &Fields::value_type::first);
    };
    const auto isPrinted = [&](const QString& key) {
        return std::ranges::any_of(fields, [&](const Fields::value_type& field) {
            return std::ssize(field.first) >= key.size() && QAnyStringView::equal(key, QUtf8StringView(field.first));
        });
    };
    if (!std::ranges::all_of(keys, isPrinted))
        return false;
    if (progressKey.empty()) {
        report.addDict(fields, std::nullopt);
        return true;
    }
    const auto progress = fieldNamed(progressKey);
    const size_t slash = progress == fields.end() ? std::string_view::npos : progress->second.find('/');
    if (slash == std::string_view::npos)
        return false;
    if (const auto step = printedCount(progress->second.substr(0, slash))) {
        report.addDict(fields, step);
        report.latest.maxSteps = printedCount(progress->second.substr(slash + 1));
    }
    return true;
}

QList<LogSign> Profile::signsAt(const char* key, bool areBarNames) {
    return take(key, [&](const QVariant& source) {
        QList<LogSign> found;
        for (const auto& [meaning, texts] : mappingOf(source).toStdMap()) {
            if (std::ranges::count(LogSign::kMeanings, meaning.toStdString()) == 0)
                throw ProfileError{"unknown meaning "_L1 + meaning};
            for (const QString& text : buildList<QString>(texts)) {
                if (text.isEmpty() || text.contains(u'\n'))
                    throw ProfileError{meaning + ": expected a part of one line"_L1};
                found += LogSign{meaning, text.toStdString(), marker, areBarNames};
            }
        }
        return found;
    });
}

} // namespace tw
