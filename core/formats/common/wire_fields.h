#pragma once

#include <QtGlobal>

#include <google/protobuf/io/coded_stream.h>

#include <bit>
#include <string_view>

// Reads protobuf messages in place, by field number. Generated classes would copy each of a file's millions of keys.
namespace tw {

/// An absent field is zero and empty.
struct WireField {
    int number = 0;
    quint64 value = 0;           ///< Of a number, a boolean or an enumeration.
    std::string_view bytes = {}; ///< Of a text or a message.

    [[nodiscard]] double real() const { return std::bit_cast<double>(value); }
};

/// Returns false if the message is malformed. The fields before the fault have then been visited.
template <typename Visit>
bool forEachField(std::string_view message, Visit visit) {
    enum Type : quint8 { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(message.data()), int(message.size()));
    while (size_t(input.CurrentPosition()) < message.size()) {
        const uint32_t tag = input.ReadTag();
        const uint32_t type = tag & 7;
        uint64_t value = 0;
        const bool isRead = type == Varint || type == Delimited ? input.ReadVarint64(&value)
                            : type == Fixed64                   ? input.ReadLittleEndian64(&value)
                                                                : type == Fixed32 && input.Skip(4);
        const auto start = size_t(input.CurrentPosition());
        if (tag < 8 || !isRead || (type == Delimited && (value > message.size() - start || !input.Skip(int(value)))))
            return false;
        visit(type == Delimited ? WireField{int(tag >> 3), 0, message.substr(start, value)}
                                : WireField{int(tag >> 3), value});
    }
    return true;
}

/// The last field with that number.
[[nodiscard]] inline WireField fieldOf(std::string_view message, int number) {
    WireField found;
    forEachField(message, [&](const WireField& field) { found = field.number == number ? field : found; });
    return found;
}

/// The seconds in a field that is a `google.protobuf.Timestamp`.
[[nodiscard]] inline double secondsOf(std::string_view message, int number) {
    const std::string_view time = fieldOf(message, number).bytes;
    return double(qint64(fieldOf(time, 1).value)) + double(fieldOf(time, 2).value) / 1e9;
}

} // namespace tw
