#pragma once

#include "analysis/formulas/own_chart.h"

class QSettings;

// The user's charts in the settings file. docs/reference/stored-files.md lists the keys.
namespace tw {

[[nodiscard]] OwnCharts readOwnCharts(QSettings& file);
/// For a command. Gives no charts if the file is missing or cannot be read.
[[nodiscard]] OwnCharts storedOwnCharts();
/// Touches only the charts that differ from `before`, so that another window's charts stay.
void writeOwnCharts(QSettings& file, const OwnCharts& now, const OwnCharts& before);

} // namespace tw
