#pragma once

#include <QString>

namespace tw {

/// What a tag's own words say, however they are ordered, joined or capitalised. The words are in `layouts.json`.
struct TagMeaning {
    /// The data that the figure was measured on. `Unclear` is for a tag that names two, as `eval/train_loss` does.
    enum Split : quint8 { Unnamed, Training, Validation, Test, Unclear };

    Split split = Unnamed;
    QString quantity;       ///< The other words, in lower case: `grad norm` for `train/GradNorm_step`.
    bool isByEpoch = false; ///< It sums up an epoch, so a tag that does not has more points.
    int fillerCount = 0;    ///< Words such as `avg` and `step`, which are left out of the quantity.

    [[nodiscard]] bool isEvaluation() const { return split == Validation || split == Test; }
};

[[nodiscard]] TagMeaning meaningOfTag(const QString& tag);

} // namespace tw
