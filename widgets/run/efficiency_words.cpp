#include "run/efficiency_words.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>

namespace tw {
namespace {

struct EfficiencyWords {
    const char* key;
    const char* label;
};

constexpr auto kEfficiencyWords = std::to_array<EfficiencyWords>({
    {"train_iterations_productive_end", QT_TRANSLATE_NOOP("Efficiency", "Steps that are safely saved")},
    {"train_samples_productive_end", QT_TRANSLATE_NOOP("Efficiency", "Samples that are safely saved")},
    {"train_tflop_productive_end", QT_TRANSLATE_NOOP("Efficiency", "Work that is safely saved (TFLOP)")},
    {"train_iterations_time_total_productive", QT_TRANSLATE_NOOP("Efficiency", "Training time up to that save")},
    {"validation_iterations_time_total_productive", QT_TRANSLATE_NOOP("Efficiency", "Validation time up to that save")},
    {"save_checkpoint_sync_time_total_productive",
     QT_TRANSLATE_NOOP("Efficiency", "Time spent saving up to that save")},
    {"train_iterations_time_msecs_avg", QT_TRANSLATE_NOOP("Efficiency", "Time for a step, on average")},
    {"train_iterations_time_msecs_min", QT_TRANSLATE_NOOP("Efficiency", "Time for the fastest step")},
    {"data_wait_share", QT_TRANSLATE_NOOP("Efficiency", "Share of a step spent waiting for data")},
    {"train_throughput_per_gpu", QT_TRANSLATE_NOOP("Efficiency", "Throughput of one GPU (TFLOP/s)")},
    {"train_throughput_per_gpu_max", QT_TRANSLATE_NOOP("Efficiency", "Best throughput of one GPU (TFLOP/s)")},
    {"train_iterations_time_total", QT_TRANSLATE_NOOP("Efficiency", "Time spent training")},
    {"train_iterations", QT_TRANSLATE_NOOP("Efficiency", "Steps in this launch")},
    {"train_iterations_start", QT_TRANSLATE_NOOP("Efficiency", "Step at its start")},
    {"train_iterations_end", QT_TRANSLATE_NOOP("Efficiency", "Latest step")},
    {"train_samples", QT_TRANSLATE_NOOP("Efficiency", "Samples in this launch")},
    {"train_samples_start", QT_TRANSLATE_NOOP("Efficiency", "Samples before this launch")},
    {"train_samples_end", QT_TRANSLATE_NOOP("Efficiency", "Samples in all launches")},
    {"train_tokens", QT_TRANSLATE_NOOP("Efficiency", "Tokens in this launch")},
    {"train_tflop", QT_TRANSLATE_NOOP("Efficiency", "Work in this launch (TFLOP)")},
    {"train_tflop_start", QT_TRANSLATE_NOOP("Efficiency", "Work before this launch (TFLOP)")},
    {"train_tflop_end", QT_TRANSLATE_NOOP("Efficiency", "Work in all launches (TFLOP)")},
    {"app_start_time", QT_TRANSLATE_NOOP("Efficiency", "The program started")},
    {"app_train_loop_start_time", QT_TRANSLATE_NOOP("Efficiency", "Training started")},
    {"first_saved_train_iterations_start_time", QT_TRANSLATE_NOOP("Efficiency", "The first saved work started")},
    {"first_logged_train_iterations_finish_time", QT_TRANSLATE_NOOP("Efficiency", "The first step was logged")},
    {"last_logged_train_iterations_finish_time", QT_TRANSLATE_NOOP("Efficiency", "The latest step was logged")},
    {"validation_iterations_time_total", QT_TRANSLATE_NOOP("Efficiency", "Time spent validating")},
    {"validation_iterations_time_msecs_avg", QT_TRANSLATE_NOOP("Efficiency", "Time for a validation step, on average")},
    {"validation_iterations_time_msecs_min", QT_TRANSLATE_NOOP("Efficiency", "Time for the fastest validation step")},
    {"save_checkpoint_count", QT_TRANSLATE_NOOP("Efficiency", "Saves")},
    {"save_checkpoint_sync_count", QT_TRANSLATE_NOOP("Efficiency", "Saves that held training up")},
    {"save_checkpoint_async_count", QT_TRANSLATE_NOOP("Efficiency", "Saves completed in the background")},
    {"save_checkpoint_sync_time_total", QT_TRANSLATE_NOOP("Efficiency", "Time that training waited for saves")},
    {"save_checkpoint_sync_time_min", QT_TRANSLATE_NOOP("Efficiency", "Shortest wait for a save")},
    {"save_checkpoint_sync_time_max", QT_TRANSLATE_NOOP("Efficiency", "Longest wait for a save")},
    {"train_iterations_save_checkpoint_end", QT_TRANSLATE_NOOP("Efficiency", "Step of the latest save")},
    {"first_successful_save_checkpoint_sync_finish_time", QT_TRANSLATE_NOOP("Efficiency", "The first good save ended")},
    {"last_successful_save_checkpoint_sync_finish_time", QT_TRANSLATE_NOOP("Efficiency", "The latest good save ended")},
    {"save_checkpoint_strategy", QT_TRANSLATE_NOOP("Efficiency", "Way of saving")},
    {"train_iterations_target", QT_TRANSLATE_NOOP("Efficiency", "Steps to train")},
    {"train_samples_target", QT_TRANSLATE_NOOP("Efficiency", "Samples to train on")},
    {"train_tokens_target", QT_TRANSLATE_NOOP("Efficiency", "Tokens to train on")},
    {"world_size", QT_TRANSLATE_NOOP("Efficiency", "Ranks in all")},
    {"data_parallel_size", QT_TRANSLATE_NOOP("Efficiency", "Data-parallel size")},
    {"tensor_model_parallel_size", QT_TRANSLATE_NOOP("Efficiency", "Tensor-parallel size")},
    {"pipeline_model_parallel_size", QT_TRANSLATE_NOOP("Efficiency", "Pipeline-parallel size")},
    {"context_parallel_size", QT_TRANSLATE_NOOP("Efficiency", "Context-parallel size")},
    {"expert_model_parallel_size", QT_TRANSLATE_NOOP("Efficiency", "Expert-parallel size")},
    {"global_batch_size", QT_TRANSLATE_NOOP("Efficiency", "Global batch size")},
    {"micro_batch_size", QT_TRANSLATE_NOOP("Efficiency", "Micro-batch size")},
    {"model_seq_length", QT_TRANSLATE_NOOP("Efficiency", "Sequence length")},
    {"is_train_iterations_enabled", QT_TRANSLATE_NOOP("Efficiency", "Trains")},
    {"is_validation_iterations_enabled", QT_TRANSLATE_NOOP("Efficiency", "Validates")},
    {"is_test_iterations_enabled", QT_TRANSLATE_NOOP("Efficiency", "Tests")},
    {"is_save_checkpoint_enabled", QT_TRANSLATE_NOOP("Efficiency", "Saves checkpoints")},
    {"is_log_throughput_enabled", QT_TRANSLATE_NOOP("Efficiency", "Logs its throughput")},
    {"app_tag", QT_TRANSLATE_NOOP("Efficiency", "Tag of this configuration")},
    {"app_tag_run_name", QT_TRANSLATE_NOOP("Efficiency", "Name in the tag")},
    {"app_tag_run_version", QT_TRANSLATE_NOOP("Efficiency", "Version in the tag")},
});

} // namespace

qsizetype efficiencyOrder(const QString& key) {
    const auto isWanted = [&](const EfficiencyWords& words) { return key == QLatin1StringView(words.key); };
    return std::ranges::find_if(kEfficiencyWords, isWanted) - kEfficiencyWords.begin();
}

QString efficiencyLabel(const QString& key) {
    const auto index = size_t(efficiencyOrder(key));
    return index < kEfficiencyWords.size() ? QCoreApplication::translate("Efficiency", kEfficiencyWords[index].label)
                                           : key;
}

} // namespace tw
