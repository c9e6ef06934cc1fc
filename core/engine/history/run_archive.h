#pragma once

#include "model/run_snapshot.h"

#include <QDataStream>
#include <QIODevice>

namespace tw {

/// Writes the parts of a snapshot to bytes, or reads them back. One list of fields serves both directions.
class RunArchive {
public:
    RunArchive(QByteArray& bytes, QIODevice::OpenModeFlag mode)
        : m_stream(&bytes, mode), m_isReading(mode == QIODevice::ReadOnly) {
        m_stream.setVersion(QDataStream::Qt_6_0);
    }

    void operator()(auto&... values) { (transfer(values), ...); }
    /// False if the bytes ended early.
    [[nodiscard]] bool isSound() const { return m_stream.status() == QDataStream::Ok; }

private:
    void transfer(RunSummary& run);
    void transfer(RunStatus& status);
    void transfer(ClusterJob& job);
    void transfer(Finding& finding);
    void transfer(Cause& cause);
    void transfer(CodePlace& place) { (*this)(place.file, place.line, place.function); }
    void transfer(Checkpoint& checkpoint);
    void transfer(Launch& launch);
    void transfer(Argument& argument) { (*this)(argument.name, argument.value, argument.origin); }
    void transfer(Point& point) { (*this)(point.step, point.value, point.timeMs); }
    void transfer(Series& series);
    void transfer(Curve& curve) { (*this)(curve.line, curve.abandoned, curve.resumes); }

    /// Numbers, enumerations, texts and variants.
    void transfer(auto& plain) {
        if (m_isReading)
            m_stream >> plain;
        else
            m_stream << plain;
    }
    template <typename Value>
    void transfer(std::optional<Value>& maybe) {
        bool isSet = maybe.has_value();
        Value value = maybe.value_or(Value());
        transfer(isSet);
        if (isSet) {
            transfer(value);
            maybe = value;
        }
    }
    template <typename Value>
    void transfer(QList<Value>& values) {
        transferEach(values);
    }
    template <typename Value>
    void transfer(std::vector<Value>& values) {
        transferEach(values);
    }
    template <typename Value>
    void transfer(QMap<QString, Value>& map) {
        QStringList keys = map.keys();
        transfer(keys);
        for (const QString& key : std::as_const(keys))
            transfer(map[key]);
    }
    void transferEach(auto& values) {
        auto count = quint32(values.size());
        transfer(count);
        for (quint32 index = 0; index < count && isSound(); ++index)
            transfer(m_isReading ? values.emplace_back() : values[index]);
    }

    QDataStream m_stream;
    bool m_isReading;
};

} // namespace tw
