#include "formats/events/event_encoding.h"

#include "base/literals.h"
#include "formats/events/crc32c.h"

namespace tw::encode {
namespace {

template <typename T>
QByteArray littleEndian(T value) {
    QByteArray bytes(sizeof value, Qt::Uninitialized);
    qToLittleEndian(value, bytes.data());
    return bytes;
}

QByteArray withCrc(const QByteArray& bytes) { return bytes + littleEndian(maskCrc(PortableCrc::of(view(bytes)))); }

} // namespace

QByteArray varint(quint64 value) {
    QByteArray bytes;
    for (; value >= 0x80; value >>= 7)
        bytes += char(value | 0x80);
    return bytes + char(value);
}

QByteArray field(int number, const QByteArray& body) {
    return varint(quint64(number) << 3 | 2) + varint(quint64(body.size())) + body;
}

QByteArray event(double seconds, qint64 step, const QByteArray& what) {
    return '\x09' + littleEndian(seconds) + (step == 0 ? QByteArray() : '\x10' + varint(quint64(step))) + what;
}

QByteArray record(const QByteArray& payload) {
    return withCrc(littleEndian(quint64(payload.size()))) + withCrc(payload);
}

QByteArray versionRecord(double seconds) { return record(event(seconds, 0, field(3, "brain.Event:2"))); }

QByteArray scalarRecord(double seconds, qint64 step, const QByteArray& tag, float value) {
    return record(event(seconds, step, field(5, field(1, field(1, tag) + '\x15' + littleEndian(value)))));
}

} // namespace tw::encode
