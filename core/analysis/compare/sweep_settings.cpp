#include "analysis/compare/sweep_settings.h"

#include "analysis/compare/seed_groups.h"
#include "analysis/plots/layouts.h"
#include "base/encoding.h"
#include "base/json.h"
#include "base/language.h"
#include "base/lists.h"

#include <array>
#include <cmath>

namespace tw {
namespace {

struct CommonName {
    const char* name;
    const char* words;
    const char* counted = nullptr;
};

constexpr std::array kCommonNames{
    CommonName{"learning_rate", QT_TRANSLATE_NOOP("Tr", "learning rate"), QT_TRANSLATE_NOOP("Tr", "%1 learning rates")},
    CommonName{"lora_rank", QT_TRANSLATE_NOOP("Tr", "LoRA rank"), QT_TRANSLATE_NOOP("Tr", "%1 LoRA ranks")},
    CommonName{"per_device_train_batch_size", QT_TRANSLATE_NOOP("Tr", "batch per device")},
    CommonName{"global_batch_size", QT_TRANSLATE_NOOP("Tr", "batch size"), QT_TRANSLATE_NOOP("Tr", "%1 batch sizes")},
    CommonName{"weight_decay", QT_TRANSLATE_NOOP("Tr", "weight decay")},
    CommonName{"model", QT_TRANSLATE_NOOP("Tr", "model"), QT_TRANSLATE_NOOP("Tr", "%1 models")},
    CommonName{"seed", QT_TRANSLATE_NOOP("Tr", "seed"), QT_TRANSLATE_NOOP("Tr", "%1 seeds")}};

constexpr std::array kResultNames{CommonName{"eval_reward", QT_TRANSLATE_NOOP("Tr", "eval reward")},
                                  CommonName{"reward", QT_TRANSLATE_NOOP("Tr", "reward")},
                                  CommonName{"eval_loss", QT_TRANSLATE_NOOP("Tr", "eval loss")},
                                  CommonName{"loss", QT_TRANSLATE_NOOP("Tr", "loss")},
                                  CommonName{"eval_accuracy", QT_TRANSLATE_NOOP("Tr", "eval accuracy")},
                                  CommonName{"eval_reward_accuracy", QT_TRANSLATE_NOOP("Tr", "eval reward accuracy")}};

const CommonName* commonNameIn(const auto& names, const QString& name) {
    const auto found =
        std::ranges::find_if(names, [&](const CommonName& each) { return name == QLatin1StringView(each.name); });
    return found == names.end() ? nullptr : &*found;
}

QString wordsOfName(const CommonName& name, bool isTitle) {
    QString words = Tr::tr(name.words);
    if (isTitle)
        words[0] = words[0].toUpper();
    return words;
}

SweepSetting sweepSettingOf(const Difference& difference) {
    const auto textOf = [](const QVariant& value) {
        const QString text = settingText(value);
        return text.isEmpty() ? u"—"_s : text;
    };
    const auto isFinite = [](const QVariant& value) { return isNumber(value) && std::isfinite(value.toDouble()); };
    QVariantList sorted = difference.values;
    std::ranges::sort(sorted, {}, [&](const QVariant& value) {
        return std::pair(isFinite(value) ? value.toDouble() : -qInf(), isFinite(value) ? QString() : textOf(value));
    });
    SweepSetting setting{.name = difference.name, .isSeed = isSeed(difference)};
    const bool areNumbers = std::ranges::all_of(sorted, isFinite);
    for (const QVariant& value : std::as_const(sorted)) {
        if (const QString text = textOf(value); !setting.values.contains(text)) {
            setting.values += text;
            if (areNumbers)
                setting.numbers += value.toDouble();
        }
    }
    setting.valueOf =
        mapped(difference.values, [&](const QVariant& value) { return setting.values.indexOf(textOf(value)); });
    return setting;
}

/// True if both settings divide the runs into the same sets.
bool changeTogether(const SweepSetting& one, const SweepSetting& other) {
    QSet<std::pair<qsizetype, qsizetype>> pairs;
    for (qsizetype member = 0; member < one.valueOf.size(); ++member)
        pairs.insert({one.valueOf[member], other.valueOf[member]});
    return pairs.size() == one.values.size() && pairs.size() == other.values.size();
}

} // namespace

QList<SweepSetting> sweepSettingsOf(const Comparison& comparison) {
    QList<SweepSetting> settings;
    for (const Difference& difference : comparison.differences) {
        SweepSetting setting = sweepSettingOf(difference);
        // In a random search each run has its own value of every setting, and none of them follows from another.
        setting.isImplied = setting.values.size() < comparison.members.size() &&
                            std::ranges::any_of(settings, [&](const SweepSetting& earlier) {
                                return earlier.isSeed == setting.isSeed && changeTogether(earlier, setting);
                            });
        settings += setting;
    }
    return settings;
}

QString settingWords(const QString& name, bool isTitle) {
    const CommonName* common = commonNameIn(kCommonNames, name);
    return common ? wordsOfName(*common, isTitle) : withoutControls(name);
}

QString settingCountWords(const SweepSetting& setting) {
    const CommonName* common = commonNameIn(kCommonNames, setting.name);
    const QString count = QString::number(setting.values.size());
    return common && common->counted ? Tr::tr(common->counted).arg(count)
                                     : Tr::tr("%1 values of %2").arg(count, settingWords(setting.name));
}

QString resultWords(const QString& role, bool isTitle) {
    const CommonName* common = commonNameIn(kResultNames, roleWithoutSet(role));
    if (!common)
        return {};
    const QString set = withoutControls(setOfRole(role));
    return wordsOfName(*common, isTitle) + (set.isEmpty() ? set : QString(u" · "_s + set));
}

QString listWords(QStringList items) {
    if (items.size() < 2)
        return items.value(0);
    const QString last = items.takeLast();
    return Tr::tr("%1 and %2", "the end of a list").arg(items.join(Tr::tr(", ", "in a list")), last);
}

} // namespace tw
