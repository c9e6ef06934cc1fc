#include "base/documents.h"
#include "base/encoding.h"
#include "base/own_folders.h"
#include "model/run_snapshot.h"
#include "trainers/trainer.h"

#include <QDir>
#include <QRegularExpression>

#include <re2/re2.h>

namespace tw {
namespace {

/// Refuses what would load, but could not do what its author meant.
void checkRules(const Profile& profile) {
    const auto require = [](bool holds, const char* cause) {
        if (!holds)
            throw ProfileError{QLatin1StringView(cause)};
    };
    for (const CommandRule& rule : profile.commands)
        require(bool(rule.program) != bool(rule.script), "commands: expected either program or script");
    for (const FolderSign& sign : profile.folderSigns)
        require(sign.name || sign.holds || !sign.has.isEmpty(), "folder.signs: expected name, has or holds");
    for (const LineRule& rule : profile.lines) {
        require(!rule.text.empty() && !contains(rule.text, "\n"), "console.lines: text must be a part of one line");
        require(!rule.figures || (rule.figures.regex().NumberOfCapturingGroups() == 2 && rule.pattern &&
                                  rule.pattern.regex().NamedCapturingGroups().contains("step")),
                "console.lines: figures needs two groups, and a pattern with the group (?P<step>...)");
    }
    for (const DictRule& rule : profile.dicts)
        require(!rule.keys.isEmpty() || !rule.progressKey.empty(), "console.dicts: expected keys or progress");
    for (const CheckpointLayout& layout : profile.checkpointLayouts) {
        require(layout.name && (layout.name.regex().NumberOfCapturingGroups() > 0 || !layout.stepKey.empty()),
                "checkpoints.layouts: name needs a group for the step");
        require(layout.isFile || (layout.stepKey.empty() && !layout.companions),
                "checkpoints.layouts: step_key and companions need is_file");
    }
}

/// Reads the built-in profiles and then the user's. A user's profile replaces a built-in one of the same name.
struct ProfileLoader {
    ProfileLoader() {
        for (const QString& folder : {u":/trainers"_s, configPath(u"trainers"_s)}) {
            for (const QFileInfo& file :
                 QDir(folder).entryInfoList({u"*.yaml"_s, u"*.yml"_s}, QDir::Files, QDir::Name)) {
                try {
                    load(file.completeBaseName(), file.filePath());
                } catch (const ProfileError& error) {
                    problems += Problem{Problem::BadProfile, file.filePath(), error.cause};
                }
            }
        }
        for (const auto& [name, trainer] : trainers)
            ordered.push_back(&trainer);
        std::ranges::stable_sort(ordered, {}, [](const Trainer* trainer) { return trainer->profile().order; });
    }

    void load(const QString& name, const QString& path) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw ProfileError{file.errorString()};
        const auto document = parseYamlMap(view(fileToUtf8(view(file.read(qMin(file.size(), kMaxDocumentSize))))));
        if (!document)
            throw ProfileError{document.problem().detail};
        QVariantMap own = *document;
        QVariantMap keys = inheritedFrom(own.take(u"based_on"_s));
        for (const auto& [section, content] : own.asKeyValueRange()) {
            if (content.typeId() != QMetaType::QVariantMap || section == "roles"_L1) {
                keys[section] = content;
                continue;
            }
            for (const auto& [key, value] : content.toMap().toStdMap())
                keys[section + u'.' + key] = value;
        }
        const bool isBuiltIn = path.startsWith(u':');
        const Pattern::Deferral deferral(isBuiltIn);
        auto profile = ProfileSection::build<Profile>(keys);
        if (!isBuiltIn)
            checkRules(profile);
        trainers.insert_or_assign(name, Trainer(name, std::move(profile)));
        keysByName[name] = keys;
    }

    /// A profile inherits how its base is read, but nothing by which the base is recognised.
    [[nodiscard]] QVariantMap inheritedFrom(const QVariant& base) {
        static const QRegularExpression notInherited(
            uR"(^(order|python_package|commands|folder\.|console\.|checkpoints\.layouts|resume\.|use))"_s);
        if (const QString builtIn = u":/trainers/%1.yaml"_s.arg(base.toString());
            !keysByName.contains(base.toString()) && QFile::exists(builtIn))
            load(base.toString(), builtIn);
        if (base.isValid() && !keysByName.contains(base.toString()))
            throw ProfileError{"based_on: expected one of "_L1 + keysByName.keys().join(", "_L1)};
        QVariantMap keys = keysByName.value(base.toString());
        keys.removeIf([](const auto& entry) { return entry.key().contains(notInherited); });
        return keys;
    }

    QMap<QString, QVariantMap> keysByName;
    std::map<QString, Trainer> trainers;
    std::vector<const Trainer*> ordered;
    Problems problems;
};

const ProfileLoader& loadedProfiles() {
    static const ProfileLoader loaded;
    return loaded;
}

} // namespace

const std::vector<const Trainer*>& allTrainers() { return loadedProfiles().ordered; }

const Problems& profileProblems() { return loadedProfiles().problems; }

const Trainer& genericTrainer() { return loadedProfiles().trainers.at(kGenericTrainer); }

const Trainer& trainerNamed(const QString& name) {
    const auto found = loadedProfiles().trainers.find(name);
    return found == loadedProfiles().trainers.end() ? genericTrainer() : found->second;
}

} // namespace tw
