#pragma once

#include "support/event_encoding.h"

#include <QtEndian>

namespace tw::encode {

/// A scalar stored as a tensor, as PyTorch's `new_style` writes it.
[[nodiscard]] inline QByteArray tensorRecord(double seconds, qint64 step, const QByteArray& tag, float value) {
    QByteArray bytes(sizeof value, Qt::Uninitialized);
    qToLittleEndian(value, bytes.data());
    const QByteArray tensor = field(8, "\x08\x01" + field(5, bytes)) + field(9, field(1, field(1, "scalars")));
    return record(event(seconds, step, field(5, field(1, field(1, tag) + tensor))));
}

} // namespace tw::encode
