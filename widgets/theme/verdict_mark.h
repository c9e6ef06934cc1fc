#pragma once

#include "model/verdict.h"

#include <QIcon>

namespace tw {

/// Red and amber for trouble, green for Healthy, and otherwise muted.
[[nodiscard]] QColor colourOfVerdict(Verdict::Kind kind);

/// Each verdict has a shape of its own, so that colour is never the only sign. A healthy run's circle fills with its
/// `progress`, from 0 to 1.
void paintVerdictMark(QPainter& painter, const QRectF& box, Verdict::Kind kind, std::optional<double> progress = {});
/// In the current theme.
[[nodiscard]] QIcon verdictIcon(Verdict::Kind kind, std::optional<double> progress = {});

} // namespace tw
