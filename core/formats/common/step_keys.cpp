#include "formats/common/step_keys.h"

#include "base/literals.h"

#include <map>

namespace tw {

std::string normalisedKey(std::string_view key) {
    const QByteArrayView trimmed = QByteArrayView(key).trimmed();
    std::string name(trimmed.data(), size_t(trimmed.size()));
    for (char& c : name)
        c = c == ' ' || c == '-' ? '_' : c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return name;
}

StepKey stepKeyOf(std::string_view key) {
    static const auto known = [] {
        std::map<std::string, StepKey> keys;
        const auto add = [&](StepKey kind, const QByteArray& names) {
            for (const QByteArray& name : names.split(' '))
                keys[name.toStdString()] = kind;
        };
        add(StepKey::GlobalStep, "global_step train/global_step trainer/global_step eval/global_step "
                                 "training/global_step globalstep");
        add(StepKey::Step, "step iter iteration iter_num train/step train_step training_step current_steps");
        add(StepKey::Weak, "_step steps it itr iters iterations update updates num_updates batch batch_idx timestep "
                           "timesteps time/total_timesteps training_iteration round episode");
        add(StepKey::Epoch, "epoch epochs train/epoch");
        return keys;
    }();
    const auto found = known.find(normalisedKey(key));
    return found == known.end() ? StepKey::None : found->second;
}

} // namespace tw
