#include "discovery/job_environment.h"

#include "base/literals.h"
#include "base/secrets.h"
#include "trainers/trainer.h"

#include <QRegularExpression>

namespace tw {

QMap<QString, QString> variablesThatMatter(const QMap<QString, QString>& environment) {
    static const QRegularExpression matters(
        uR"(^(\w+_VISIBLE_DEVICES|NPROC_PER_NODE|NNODES|NODE_RANK|MASTER_(ADDR|PORT)|OMP_NUM_THREADS|EMPTY_CACHE_STEP|SLURM_JOB_ID|)"
        uR"(USE_(HF|RAY|MODELSCOPE_HUB|OPENMIND_HUB)|PYTHONPATH|TENSORBOARD_LOGGING_DIR|)"
        uR"(\w*(MAX|MIN)_(PIXELS|FRAMES|TOKEN_NUM)|MAX_NUM|FPS|CUDA_(LAUNCH_BLOCKING|DEVICE_ORDER|DEVICE_MAX_CONNECTIONS)|)"
        uR"(RDZV_ID|(MIN|MAX)_NNODES|MAX_RESTARTS|FSDP_VERSION|NPU_JIT_COMPILE|)"
        uR"((IMAGE|VIDEO|AUDIO)_PLACEHOLDER|DOWNSAMPLE_MODE|TRANSFORMERS_OFFLINE|)"
        uR"((NCCL|HCCL|GLOO|TORCH_NCCL|TORCH_DISTRIBUTED|PYTORCH|HF|MODELSCOPE|WANDB|SWANLAB|VLLM|ACCELERATE)_\w+)$)"_s);
    for (auto variable = environment.begin(); variable != environment.end(); ++variable)
        learnSecrets(variable.key(), *variable);
    QMap<QString, QString> kept;
    for (auto variable = environment.begin(); variable != environment.end(); ++variable) {
        const auto isReadBy = [&](const Trainer* trainer) {
            return trainer->profile().variables.matches(variable.key());
        };
        if (matters.match(variable.key()).hasMatch() || std::ranges::any_of(allTrainers(), isReadBy))
            kept.insert(variable.key(), maskSecrets(variable.key(), *variable).toString());
    }
    return kept;
}

} // namespace tw
