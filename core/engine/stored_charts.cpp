#include "engine/stored_charts.h"

#include "engine/settings_file.h"

namespace tw {

OwnCharts readOwnCharts(QSettings& file) {
    OwnCharts charts;
    file.beginGroup("charts");
    QStringList ids = file.childGroups();
    ids.sort();
    for (const QString& id : std::as_const(ids)) {
        file.beginGroup(id);
        const bool isForType = file.contains("task_type");
        OwnChart chart{id,
                       file.value("title").toString(),
                       file.value("lines").toStringList(),
                       file.value("x").toString(),
                       isForType ? OwnChart::TaskType : OwnChart::Project,
                       file.value(isForType ? "task_type" : "project").toString()};
        chart.formulas.removeAll(QString());
        if (!chart.formulas.isEmpty())
            charts += chart;
        file.endGroup();
    }
    file.endGroup();
    return charts;
}

OwnCharts storedOwnCharts() {
    if (const std::optional<Problem> problem = problemWithSettingsFile(settingsPath());
        problem && problem->kind != Problem::BadSyntax && problem->kind != Problem::StoreNewer)
        return {};
    QSettings file(settingsPath(), QSettings::IniFormat);
    return readOwnCharts(file);
}

void writeOwnCharts(QSettings& file, const OwnCharts& now, const OwnCharts& before) {
    file.beginGroup("charts");
    for (const OwnChart& chart : before) {
        if (!now.contains(chart))
            file.remove(chart.id);
    }
    for (const OwnChart& chart : now) {
        if (before.contains(chart))
            continue;
        file.beginGroup(chart.id);
        file.setValue("title", chart.title);
        file.setValue("lines", chart.formulas);
        file.setValue("x", chart.x);
        file.setValue(chart.scope == OwnChart::TaskType ? "task_type" : "project", chart.owner);
        file.endGroup();
    }
    file.endGroup();
}

} // namespace tw
