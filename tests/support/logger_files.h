#pragma once

#include "formats/common/block_scanner.h"
#include "formats/parser.h"
#include "support/event_encoding.h"

#include <QtEndian>

#include <zlib.h>

// Writes the files of W&B and SwanLab, and drives a parser as a source does.
namespace tw::test {

constexpr auto kWandbSignature = QByteArrayView(":W&B\xE1\xBE\0", 7);
constexpr auto kSwanlabSignature = QByteArrayView(":SWL\xD6\xE1\x02", 7);

/// Appends a record to a file that has at least its signature.
inline void appendRecord(QByteArray& file, QByteArrayView record) {
    for (bool isFirst = true; isFirst || !record.isEmpty(); isFirst = false) {
        if (const qint64 room = BlockScanner::kBlock - file.size() % BlockScanner::kBlock; room < 7)
            file.append(room, '\0');
        const qint64 size = qMin<qint64>(record.size(), BlockScanner::kBlock - file.size() % BlockScanner::kBlock - 7);
        const char type = size == record.size() ? (isFirst ? '\1' : '\4') : (isFirst ? '\2' : '\3');
        const QByteArray covered = type + record.first(size).toByteArray();
        QByteArray header(6, '\0');
        qToLittleEndian(quint32(crc32(0, reinterpret_cast<const Bytef*>(covered.data()), uInt(covered.size()))),
                        header.data());
        qToLittleEndian(quint16(size), header.data() + 4);
        file += header + covered;
        record = record.sliced(size);
    }
}

inline QByteArray blockFile(QByteArrayView signature, const QByteArrayList& records) {
    QByteArray file = signature.toByteArray();
    for (const QByteArray& record : records)
        appendRecord(file, record);
    return file;
}

inline QByteArray numberField(int number, quint64 value) {
    return encode::varint(quint64(number) << 3) + encode::varint(value);
}

/// `items` is `key=JSON key=JSON`. A `|` separates the parts of a nested key.
inline QByteArray wandbItems(int number, const QByteArray& items) {
    QByteArray fields;
    for (const QByteArray& item : items.split(' ')) {
        QByteArray body;
        for (const QByteArray& part : item.left(item.indexOf('=')).split('|'))
            body += encode::field(2, part);
        fields += encode::field(number, body + encode::field(16, item.mid(item.indexOf('=') + 1)));
    }
    return fields;
}

inline QByteArray wandbRow(const QByteArray& items) { return encode::field(2, wandbItems(1, items)); }
inline QByteArray wandbConfig(const QByteArray& items) { return encode::field(5, wandbItems(1, items)); }
inline QByteArray wandbExit(quint64 code) { return encode::field(18, numberField(1, code)); }
inline QByteArray wandbConsole(const QByteArray& text) { return encode::field(13, encode::field(3, text)); }
inline QByteArray wandbStart(quint64 seconds) { return encode::field(17, encode::field(17, numberField(1, seconds))); }

/// Everything that the parser has found, as text. The file grows by `piece` bytes between two looks at it.
inline QString parsedInPieces(Parser& parser, std::string_view bytes, size_t piece) {
    for (size_t size = 0; size < bytes.size();) {
        size += qMin(qMax<size_t>(1, piece), bytes.size() - size);
        parser.resume(qint64(size), nullptr);
        if (qint64(size) - parser.position() >= parser.needed())
            parser.feed(bytes.substr(0, size).substr(size_t(parser.position())));
        parser.pause(true);
    }
    QStringList lines;
    for (const Launch& launch : parser.records({}).launches) {
        for (const auto& [tag, curve] : launch.points.front().curves.asKeyValueRange()) {
            QString& line = lines.emplaceBack(tag);
            curve.line.forEach([&](const Point& point) { line += u" %1:%2"_s.arg(point.step).arg(point.value); });
        }
    }
    for (const Problem& problem : parser.problemsOf(u"FILE"_s))
        lines += describe(problem);
    return lines.join(u'\n');
}

template <typename Kind, typename... Arguments>
QString parsedAs(const QByteArray& bytes, size_t piece = std::numeric_limits<size_t>::max(), Arguments... arguments) {
    Kind parser(arguments...);
    return parsedInPieces(parser, view(bytes), piece);
}

} // namespace tw::test
