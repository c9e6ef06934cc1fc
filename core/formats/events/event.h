#pragma once

#include <QVariantMap>

#include <optional>
#include <string>
#include <vector>

namespace tw {

/// One value of a summary. Whether a tensor is a scalar, a text or media depends on its tag's first metadata.
struct EventValue {
    enum Declared : quint8 { Nothing, Scalar, Text, Histogram, Image, Other };

    std::string tag;
    Declared declared = Nothing;
    bool isSimple = false;     ///< A `simple_value`, which is a scalar whatever is declared.
    Declared legacy = Nothing; ///< Histogram or Image for a value that is one by its field, whatever is declared.
    bool isTensor = false;
    std::optional<double> number; ///< The simple value, or the only element of a tensor.
    std::optional<QString> text;
};

struct Event {
    double seconds = 0;
    qint64 step = 0;
    bool isRestart = false;
    std::vector<EventValue> values;
    QVariantMap hyperparameters;
};

/// Decodes any event through the generated protobuf classes. Returns nothing for invalid bytes.
[[nodiscard]] std::optional<Event> decodeEvent(std::string_view payload);
/// The record of an event with simple values. One without values becomes the record that opens a file.
[[nodiscard]] QByteArray recordOf(const Event& event);

} // namespace tw
