#pragma once

#include "analysis/compare/comparison.h"

namespace tw {

/// A setting in which compared runs differ, with its distinct values.
struct SweepSetting {
    QString name;
    QStringList values = {};       ///< As they are shown, in rising order. A dash stands for no value.
    QList<double> numbers = {};    ///< The same values. Empty unless all of them are finite numbers.
    QList<qsizetype> valueOf = {}; ///< For each member, an index into `values`.
    bool isSeed = false;
    /// It always changes together with a more important setting, as LoRA's alpha may with its rank.
    bool isImplied = false;

    [[nodiscard]] const QString& textOf(qsizetype member) const { return values[valueOf[member]]; }
};

/// One for each of the comparison's differences, in their order.
[[nodiscard]] QList<SweepSetting> sweepSettingsOf(const Comparison& comparison);

// Words in the current language. Settings and results that have no common name are called by their own.

/// `learning rate`, or as a title `Learning rate`.
[[nodiscard]] QString settingWords(const QString& name, bool isTitle = false);
/// `4 learning rates`
[[nodiscard]] QString settingCountWords(const SweepSetting& setting);
/// `eval loss`, or as a title `Eval loss`. Empty for a role that is no result.
[[nodiscard]] QString resultWords(const QString& role, bool isTitle = false);
/// `a, b and c`
[[nodiscard]] QString listWords(QStringList items);

} // namespace tw
