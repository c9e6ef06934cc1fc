#include "settings/preferences.h"

#include "engine/stored_charts.h"

#include <QSettings>

namespace tw {
namespace {

/// In the order of XMode.
QStringList xModeCodes() { return {u"step"_s, u"epoch"_s, u"relative"_s, u"clock"_s, u"samples"_s, u"tokens"_s}; }

/// In the order of SmoothingMethod.
QStringList smoothingCodes() { return {u"trend"_s, u"moving_average"_s, u"off"_s}; }

/// In the order of WatchOnClose.
QStringList watchOnCloseCodes() { return {u"ask"_s, u"yes"_s, u"no"_s}; }

void loadSmoothing(PlotStyle& style, const QSettings& file) {
    constexpr double kFormerDefault = 0.9; // Earlier releases stored this although the user had not chosen it.
    bool isNumber = false;
    const double weight = file.value("smoothing").toDouble(&isNumber);
    const bool isWeight = isNumber && weight >= 0 && weight < 1;
    if (const qsizetype method = smoothingCodes().indexOf(file.value("smoothing_method").toString()); method >= 0)
        style.setSmoothing(SmoothingMethod(method),
                           isWeight && weight > 0 ? qMin(weight, 0.99) : PlotStyle::kUsualWeight);
    else if (isWeight && qAbs(weight - kFormerDefault) > 1e-6)
        style.smoothing = qMin(weight, 0.99);
}

PlotStyle loadPlotStyle(QSettings& file) {
    PlotStyle style;
    loadSmoothing(style, file);
    style.xMode = XMode(qMax<qsizetype>(0, xModeCodes().indexOf(file.value("x_axis").toString())));
    if (const int level = file.value("trend_level").toInt(); level > 0)
        style.trendLevel = qMin(level, PlotStyle::kWidestTrendLevel);
    style.isLogY = file.value("log_y").toBool();
    style.clipsOutliers = file.value("clip_outliers").toBool();
    const auto most = int(file.allKeys().size());
    const int count = qMin(file.beginReadArray("pins"), most);
    for (int index = 0; index < count; ++index) {
        file.setArrayIndex(index);
        if (const QStringList tags = file.value("tags").toStringList(); !tags.isEmpty())
            style.pins[file.value("task_type").toString()] = tags;
    }
    file.endArray();
    style.charts = readOwnCharts(file);
    return style;
}

/// Only the task types whose pins this window has changed are touched.
void savePins(QSettings& file, const PlotStyle& now, const PlotStyle& before) {
    QMap<QString, QStringList> all = loadPlotStyle(file).pins;
    for (const QString& type : now.pins.keys() + before.pins.keys()) {
        if (now.pins.value(type) != before.pins.value(type))
            all[type] = now.pins.value(type);
    }
    file.remove("pins");
    file.beginWriteArray("pins");
    int index = 0;
    for (auto pins = all.begin(); pins != all.end(); ++pins) {
        if (pins->isEmpty())
            continue;
        file.setArrayIndex(index++);
        file.setValue("task_type", pins.key());
        file.setValue("tags", *pins);
    }
    file.endArray();
}

QVariantMap plainKeys(const Preferences& preferences) {
    const PlotStyle& style = preferences.plots;
    const QStringList& folded = preferences.foldedProjects;
    return {{u"language"_s, preferences.language ? languageCode(*preferences.language) : QString()},
            {u"theme"_s, themeCode(preferences.theme)},
            {u"x_axis"_s, xModeCodes().at(qsizetype(style.xMode))},
            {u"trend_level"_s, style.trendLevel},
            {u"log_y"_s, style.isLogY},
            {u"clip_outliers"_s, style.clipsOutliers},
            {u"other_users"_s, preferences.showsOtherUsers},
            {u"tensorboard"_s, preferences.tensorBoardProgram},
            {u"looked_ms"_s, preferences.lookedMs},
            {u"live_at_look"_s, preferences.liveAtLook.isEmpty() ? QVariant() : preferences.liveAtLook},
            {u"folded_projects"_s, folded.isEmpty() ? QVariant(QString()) : folded},
            {u"window/geometry"_s, preferences.windowGeometry},
            {u"window/side_split"_s, preferences.sideSplit},
            {u"window/log_folded"_s, preferences.isLogFolded ? QVariant(*preferences.isLogFolded) : QVariant()},
            {u"window/log_split"_s, preferences.logSplit}};
}

/// QSettings has no plain spelling for an empty list.
QVariant storedList(const QStringList& texts) { return texts.isEmpty() ? QVariant(QString()) : texts; }

QStringList loadList(const QSettings& file, const char* key) {
    QStringList texts = file.value(key).toStringList();
    texts.removeAll(QString());
    return texts;
}

SweepChoices loadSweepChoices(QSettings& file) {
    const auto choice = [&file](const char* key) {
        return file.contains(key) ? std::optional(file.value(key).toString()) : std::nullopt;
    };
    SweepChoices choices{choice("group_by"), choice("split_by"), file.value("plotted_against").toString(),
                         file.value("best_by").toString(), file.value("each_seed").toBool()};
    const auto most = int(file.allKeys().size());
    const int count = qMin(file.beginReadArray("filters"), most);
    for (int index = 0; index < count; ++index) {
        file.setArrayIndex(index);
        if (const QStringList values = loadList(file, "values"); !values.isEmpty())
            choices.filter.values[file.value("setting").toString()] = values;
    }
    file.endArray();
    if (const Range result{file.value("result_from").toDouble(), file.value("result_to").toDouble()};
        file.contains("result_from") && result.low <= result.high)
        choices.filter.result = result;
    return choices;
}

void saveSweepChoices(QSettings& file, const SweepChoices& choices) {
    const std::optional<Range>& result = choices.filter.result;
    const QVariantMap keys{{u"group_by"_s, choices.groupBy ? *choices.groupBy : QVariant()},
                           {u"split_by"_s, choices.splitBy ? *choices.splitBy : QVariant()},
                           {u"plotted_against"_s, choices.plottedAgainst},
                           {u"best_by"_s, choices.role},
                           {u"each_seed"_s, choices.showsSeeds},
                           {u"result_from"_s, result ? result->low : QVariant()},
                           {u"result_to"_s, result ? result->high : QVariant()}};
    file.beginGroup("comparison");
    for (const auto& [key, value] : keys.asKeyValueRange()) {
        if (value.isValid())
            file.setValue(key, value);
        else
            file.remove(key);
    }
    file.remove("filters");
    file.beginWriteArray("filters");
    for (int index = 0; const auto& [setting, values] : choices.filter.values.asKeyValueRange()) {
        file.setArrayIndex(index++);
        file.setValue("setting", setting);
        file.setValue("values", values);
    }
    file.endArray();
    file.endGroup();
}

ComparisonView loadComparison(QSettings& file) {
    file.beginGroup("comparison");
    const auto ids = [&file](const char* key) {
        RunIds read;
        for (const QString& text : file.value(key).toStringList()) {
            if (!text.isEmpty())
                read += RunId::fromText(text);
        }
        return read;
    };
    ComparisonView view{ids("runs"),
                        ids("hidden"),
                        ids("highlighted"),
                        ids("baseline").value(0),
                        file.value("sorted_by").toString(),
                        file.value("descending").toBool(),
                        file.value("tab").toInt(),
                        {}};
    if (const double low = file.value("zoom_from").toDouble(), high = file.value("zoom_to").toDouble();
        low < high && std::isfinite(high - low))
        view.zoom = Range{low, high};
    view.choices = loadSweepChoices(file);
    view.arranged = ids("arranged_runs");
    view.shownColumns = loadList(file, "shown_columns");
    view.hiddenColumns = loadList(file, "hidden_columns");
    file.endGroup();
    return view;
}

void saveComparison(QSettings& file, const ComparisonView& view) {
    const auto list = [](const RunIds& ids) {
        QStringList texts;
        std::ranges::transform(ids, std::back_inserter(texts), &RunId::text);
        return storedList(texts);
    };
    const QVariantMap keys{{u"runs"_s, list(view.ids)},
                           {u"hidden"_s, list(view.hidden)},
                           {u"highlighted"_s, list(view.highlighted)},
                           {u"baseline"_s, view.baseline.text()},
                           {u"sorted_by"_s, view.sortedBy},
                           {u"descending"_s, view.isDescending},
                           {u"tab"_s, view.tab},
                           {u"arranged_runs"_s, list(view.arranged)},
                           {u"shown_columns"_s, storedList(view.shownColumns)},
                           {u"hidden_columns"_s, storedList(view.hiddenColumns)},
                           {u"zoom_from"_s, view.zoom ? view.zoom->low : 0},
                           {u"zoom_to"_s, view.zoom ? view.zoom->high : 0}};
    for (auto key = keys.begin(); key != keys.end(); ++key)
        file.setValue("comparison/"_L1 + key.key(), *key);
    saveSweepChoices(file, view.choices);
}

void writeChanges(QSettings& file, const Preferences& now, const Preferences& before) {
    const QVariantMap old = plainKeys(before);
    const QVariantMap keys = plainKeys(now);
    for (auto key = keys.begin(); key != keys.end(); ++key) {
        if (*key != old[key.key()])
            file.setValue(key.key(), *key);
    }
    if (now.hosts != before.hosts) {
        QStringList all = file.value("hosts").toStringList() + now.hosts;
        all.removeIf([&](const QString& host) {
            return host.isEmpty() || (before.hosts.contains(host) && !now.hosts.contains(host));
        });
        all.removeDuplicates();
        file.setValue("hosts", all.isEmpty() ? QVariant(QString()) : all);
    }
    if (now.plots.smoothing != before.plots.smoothing) {
        file.setValue("smoothing_method", smoothingCodes().at(qsizetype(now.plots.smoothingMethod())));
        if (now.plots.smoothing)
            file.setValue("smoothing", *now.plots.smoothing);
    }
    if (now.watchOnClose != before.watchOnClose)
        file.setValue("watch_on_close", watchOnCloseCodes().at(qsizetype(now.watchOnClose)));
    if (now.plots.pins != before.plots.pins)
        savePins(file, now.plots, before.plots);
    writeOwnCharts(file, now.plots.charts, before.plots.charts);
    if (now.comparison != before.comparison)
        saveComparison(file, now.comparison);
}

} // namespace

Preferences Preferences::load(const QString& path) {
    Preferences preferences;
    preferences.problem = problemWithSettingsFile(path);
    if (preferences.problem && preferences.problem->kind != Problem::BadSyntax &&
        preferences.problem->kind != Problem::StoreNewer)
        return preferences;
    QSettings file(path, QSettings::IniFormat);
    preferences.language = parseLanguage(file.value("language").toString());
    preferences.theme = parseTheme(file.value("theme").toString()).value_or(ThemeChoice::System);
    preferences.watchOnClose =
        WatchOnClose(qMax<qsizetype>(0, watchOnCloseCodes().indexOf(file.value("watch_on_close").toString())));
    preferences.plots = loadPlotStyle(file);
    preferences.comparison = loadComparison(file);
    preferences.showsOtherUsers = file.value("other_users").toBool();
    preferences.tensorBoardProgram = file.value("tensorboard").toString();
    preferences.hosts = file.value("hosts").toStringList();
    preferences.hosts.removeAll(QString());
    preferences.lookedMs = file.value("looked_ms").toLongLong();
    preferences.liveAtLook = file.value("live_at_look").toStringList();
    preferences.foldedProjects = file.value("folded_projects").toStringList();
    preferences.foldedProjects.removeAll(QString());
    preferences.windowGeometry = file.value("window/geometry").toByteArray();
    preferences.sideSplit = file.value("window/side_split").toByteArray();
    preferences.logSplit = file.value("window/log_split").toByteArray();
    if (file.contains("window/log_folded"))
        preferences.isLogFolded = file.value("window/log_folded").toBool();
    return preferences;
}

SaveOutcome Preferences::save(const QString& path, const Preferences& before) const {
    return updateSettingsFile(
        path, [&](QSettings& file, bool isNew) { writeChanges(file, *this, isNew ? Preferences() : before); });
}

} // namespace tw
