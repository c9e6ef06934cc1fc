#pragma once

#include "support/event_encoding.h"

#include <QCryptographicHash>
#include <QString>

namespace tw::test {

/// Forty hex digits that differ at each call, because a secret that one test has taught stays known for the rest of the
/// process.
inline QString newSecret() {
    static int count = 0;
    return QString::fromLatin1(QCryptographicHash::hash(QByteArray::number(++count), QCryptographicHash::Sha1).toHex());
}

inline QByteArray textSummaryRecord(const QByteArray& tag, const QString& text) {
    const QByteArray metadata = encode::field(9, encode::field(1, encode::field(1, "text")));
    const QByteArray tensor = encode::field(8, "\x08\x07" + encode::field(8, text.toUtf8()));
    return encode::record(
        encode::event(1750000000, 0, encode::field(5, encode::field(1, encode::field(1, tag) + metadata + tensor))));
}

} // namespace tw::test
