#include "analysis/key_arguments.h"

#include "analysis/run_figures.h"
#include "base/format.h"
#include "base/literals.h"

#include <QCoreApplication>

namespace tw {
namespace {

/// The first of the names that has a value. A name also matches the end of a nested one, as `lr` does `optimizer.lr`.
std::optional<Argument> firstArgumentNamed(const RunDetail& run, const QString& names) {
    for (const bool allowsNested : {false, true}) {
        for (const QString& name : names.split(u' ')) {
            const auto found = std::ranges::find_if(run.arguments, [&](const Argument& argument) {
                return (allowsNested ? argument.name.endsWith(u'.' + name) : argument.name == name) &&
                       !argument.value.isNull() && argument.value.typeId() != QMetaType::QVariantMap &&
                       !QStringList{{}, u"[]"_s}.contains(argument.valueText());
            });
            if (found != run.arguments.end())
                return *found;
        }
    }
    return std::nullopt;
}

} // namespace

QList<KeyArgument> keyArgumentsOf(const RunDetail& run) {
    QList<KeyArgument> rows;
    const auto add = [&](const char* label, const QString& names) {
        const std::optional<Argument> found = firstArgumentNamed(run, names);
        if (!found)
            return;
        const bool isList = found->value.canConvert<QVariantList>() && found->value.typeId() != QMetaType::QString &&
                            !found->value.toStringList().contains(QString());
        rows += KeyArgument{QCoreApplication::translate("KeyArguments", label),
                            isList ? found->value.toStringList().join(", "_L1) : found->valueText(), found->name};
    };
    add(QT_TRANSLATE_NOOP("KeyArguments", "Model"),
        u"model model_name_or_path base_model model_name pretrain model.path model.name"_s);
    add(QT_TRANSLATE_NOOP("KeyArguments", "Data"),
        u"dataset dataset_name datasets data_path train_data_path train_file train_files prompt_data data"_s);
    add(QT_TRANSLATE_NOOP("KeyArguments", "Learning rate"), u"learning_rate lr actor_learning_rate max_lr"_s);
    if (const std::optional<qint64> batch = effectiveBatch(run))
        rows += KeyArgument{QCoreApplication::translate("KeyArguments", "Batch size"), formatCount(*batch),
                            QCoreApplication::translate("KeyArguments", "Samples in a step, over all ranks")};
    else
        add(QT_TRANSLATE_NOOP("KeyArguments", "Batch size"),
            u"global_batch_size train_batch_size per_device_train_batch_size batch_size micro_batch_size"_s);
    if (run.reward || run.roles.contains(u"reward_chosen"_s))
        add(QT_TRANSLATE_NOOP("KeyArguments", "Beta"), u"beta pref_beta"_s);
    return rows;
}

} // namespace tw
