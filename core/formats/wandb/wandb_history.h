#pragma once

#include "formats/common/logged_launch.h"

namespace tw {

/// Turns W&B's history records into points. docs/reference/loggers.md says how a row's step is chosen.
class WandbHistory {
public:
    explicit WandbHistory(LoggedLaunch& launch) : m_launch(launch) {}

    /// Returns false if the record is malformed.
    bool addRow(std::string_view history);
    /// True if the latest row has a value with a `_type`.
    [[nodiscard]] bool rowHasMedia() const { return m_rowHasObject || !m_mediaKeys.empty(); }
    /// The step that the latest row gives to a key.
    [[nodiscard]] qint64 stepOf(std::string_view key) { return stepOf(columnOf(key)); }
    [[nodiscard]] double rowSeconds() const { return m_seconds; }
    /// Takes what `define_metric()` wrote: which key is the X axis of which others.
    void defineMetric(std::string_view metric);
    /// False while the steps may merely count the calls of `wandb.log()`.
    [[nodiscard]] bool hasTrainingSteps() const { return m_hasGlobalStep || 2 * m_rowsWithStep > m_rows; }

private:
    /// One key. The first three kinds can give a row its step, in that order.
    struct Column {
        enum Kind : quint8 { GlobalStep, Step, Counter, Time, Internal, Metric };

        std::string_view key;
        Kind kind = Metric;
        TagPoints* track = nullptr;
        std::optional<double> latest = {};
        bool isWhole = true; ///< All its values so far could be steps.
        const Column* axis = nullptr;
        qint64 axisRevision = 0;
    };
    struct Value {
        Column* column = nullptr;
        double number = 0;
    };

    void addItem(std::string_view item);
    void addNested(const std::string& key, const QVariant& value);
    void addValue(std::string_view key, double number);
    [[nodiscard]] Column& columnOf(std::string_view key);
    [[nodiscard]] std::optional<qint64> stepOnAxis(Column& column);
    [[nodiscard]] qint64 stepOf(Column& column) {
        return m_rowHasGlobalStep ? m_step : stepOnAxis(column).value_or(m_step);
    }

    LoggedLaunch& m_launch;
    std::map<std::string, Column, std::less<>> m_columns;
    Column m_surplus{.kind = Column::Internal};
    std::map<std::string, std::string, std::less<>> m_axisByKey;
    std::map<std::string, std::string> m_axisByPrefix;
    qint64 m_axisRevision = 0;

    std::vector<Value> m_row;
    std::vector<Value> m_previousRow; ///< Rows tend to have the same keys in the same order.
    std::vector<std::string> m_mediaKeys;
    std::string m_nestedKey;
    bool m_rowHasObject = false; ///< A JSON object with a `_type`.
    bool m_rowHasGlobalStep = false;
    double m_seconds = 0;
    qint64 m_step = 0;
    qint64 m_rows = 0;
    qint64 m_rowsWithStep = 0;
    bool m_hasGlobalStep = false;
};

} // namespace tw
