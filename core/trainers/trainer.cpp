#include "trainers/trainer.h"

#include "base/paths.h"
#include "trainers/generic.h"
#include "trainers/internlm.h"
#include "trainers/llama_factory.h"
#include "trainers/megatron.h"
#include "trainers/sacred.h"
#include "trainers/swift.h"

namespace tw {

const Trainer& genericTrainer() {
    static const GenericTrainer generic;
    return generic;
}

const std::vector<const Trainer*>& allTrainers() {
    static const SwiftTrainer swift;
    static const LlamaFactoryTrainer llamaFactory;
    static const SacredTrainer sacred;
    static const InternLmTrainer internLm;
    static const MegatronTrainer megatron;
    static const HuggingFaceTrainer huggingFace;
    static const std::vector<const Trainer*> all{&swift,    &llamaFactory, &sacred,          &internLm,
                                                 &megatron, &huggingFace,  &genericTrainer()};
    return all;
}

std::optional<KnownCommand> recogniseCommand(const QStringList& argv) {
    const auto program = programOf(argv);
    if (!program)
        return std::nullopt;
    const Program started = launchedBy(*program).value_or(*program);
    for (const Trainer* trainer : allTrainers()) {
        if (const auto invocation = trainer->recognise(started))
            return KnownCommand{trainer, *invocation};
    }
    return std::nullopt;
}

const Trainer* ownerOf(const FileSystem& host, const QString& folder, const QList<FileInfo>& entries) {
    for (const Trainer* trainer : allTrainers()) {
        if (trainer->ownsFolder(host, folder, entries))
            return trainer;
    }
    return nullptr;
}

bool isProfilerTrace(const QString& path) {
    return path.endsWith(".pt.trace.json"_L1) || path.endsWith(".pt.trace.json.gz"_L1);
}

QString entryNamed(const QList<FileInfo>& entries, const QString& name, FileInfo::Kind kind) {
    const auto entry = std::ranges::find_if(
        entries, [&](const FileInfo& info) { return info.kind == kind && baseName(info.path) == name; });
    return entry == entries.end() ? QString() : entry->path;
}

} // namespace tw
