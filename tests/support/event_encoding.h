#pragma once

#include "base/literals.h"
#include "formats/events/crc32c.h"

// Writes events byte by byte, without the protobuf code that reads them.
namespace tw::encode {

template <typename T>
QByteArray littleEndian(T value) {
    QByteArray bytes(sizeof value, Qt::Uninitialized);
    qToLittleEndian(value, bytes.data());
    return bytes;
}

inline QByteArray withCrc(const QByteArray& bytes) {
    return bytes + littleEndian(maskCrc(PortableCrc::of(view(bytes))));
}

inline QByteArray varint(quint64 value) {
    QByteArray bytes;
    for (; value >= 0x80; value >>= 7)
        bytes += char(value | 0x80);
    return bytes + char(value);
}

/// A length-delimited protobuf field.
inline QByteArray field(int number, const QByteArray& body) {
    return varint(quint64(number) << 3 | 2) + varint(quint64(body.size())) + body;
}

/// An event's payload; `what` is its encoded field 3, 5 or 7.
inline QByteArray event(double seconds, qint64 step, const QByteArray& what) {
    return '\x09' + littleEndian(seconds) + (step == 0 ? QByteArray() : '\x10' + varint(quint64(step))) + what;
}

/// A payload with its length and checksums.
inline QByteArray record(const QByteArray& payload) {
    return withCrc(littleEndian(quint64(payload.size()))) + withCrc(payload);
}

inline QByteArray versionRecord(double seconds) { return record(event(seconds, 0, field(3, "brain.Event:2"))); }

inline QByteArray scalarRecord(double seconds, qint64 step, const QByteArray& tag, float value) {
    return record(event(seconds, step, field(5, field(1, field(1, tag) + '\x15' + littleEndian(value)))));
}

} // namespace tw::encode
