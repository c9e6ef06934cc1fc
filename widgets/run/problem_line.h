#pragma once

#include "run/page_metrics.h"
#include "theme/banner.h"
#include "theme/verdict_mark.h"

#include <QLayout>
#include <QPainter>

namespace tw {

/// A banner without a background, so that it does not compete with the headline above it.
class ProblemLine final : public Banner {
public:
    ProblemLine() { layout()->setContentsMargins(kVerdictIndent + 20, 0, 0, 0); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr double kSide = 14;
        QPainter painter(this);
        paintVerdictMark(painter, {kVerdictIndent, (height() - kSide) / 2, kSide, kSide}, Verdict::AtRisk);
    }
};

} // namespace tw
