#pragma once

#include <QByteArray>

// Writes events, for the demo and for tests.
namespace tw::encode {

[[nodiscard]] QByteArray varint(quint64 value);
/// A length-delimited protobuf field.
[[nodiscard]] QByteArray field(int number, const QByteArray& body);
/// An event's payload; `what` is its encoded field 3, 5 or 7.
[[nodiscard]] QByteArray event(double seconds, qint64 step, const QByteArray& what);
/// A payload with its length and checksums.
[[nodiscard]] QByteArray record(const QByteArray& payload);

[[nodiscard]] QByteArray versionRecord(double seconds);
[[nodiscard]] QByteArray scalarRecord(double seconds, qint64 step, const QByteArray& tag, float value);

} // namespace tw::encode
