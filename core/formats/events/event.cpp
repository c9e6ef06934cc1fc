#include "formats/events/event.h"

#include "base/encoding.h"
#include "formats/events/crc32c.h"

#include <QtEndian>
#include <qfloat16.h>

#include <event.pb.h>

#include <bit>

namespace tw {
namespace {

enum TensorType : quint8 {
    Float = 1,
    Double = 2,
    Int32 = 3,
    UInt8 = 4,
    Int16 = 5,
    Int8 = 6,
    String = 7,
    Int64 = 9,
    Bool = 10,
    BFloat16 = 14,
    UInt16 = 17,
    Half = 19,
    UInt32 = 22,
    UInt64 = 23
};
constexpr int kSessionStart = 1;
constexpr int kScalarClass = 1;

/// The only element, from the raw content if there is any, else from the typed field.
template <typename Raw, typename Field>
std::optional<double> onlyElement(const wire::Tensor& tensor, const Field& field) {
    if (tensor.content().empty())
        return field.size() == 1 ? std::optional(double(field[0])) : std::nullopt;
    if (tensor.content().size() != sizeof(Raw))
        return std::nullopt;
    return double(qFromLittleEndian<Raw>(tensor.content().data()));
}

std::optional<double> numberIn(const wire::Tensor& tensor) {
    for (const auto& dimension : tensor.shape().dimensions()) {
        if (dimension.size() != 1)
            return std::nullopt;
    }
    switch (tensor.type()) {
    case Float:
        return onlyElement<float>(tensor, tensor.floats());
    case Double:
        return onlyElement<double>(tensor, tensor.doubles());
    case Int32:
        return onlyElement<qint32>(tensor, tensor.ints());
    case UInt8:
        return onlyElement<quint8>(tensor, tensor.ints());
    case Int16:
        return onlyElement<qint16>(tensor, tensor.ints());
    case Int8:
        return onlyElement<qint8>(tensor, tensor.ints());
    case UInt16:
        return onlyElement<quint16>(tensor, tensor.ints());
    case Int64:
        return onlyElement<qint64>(tensor, tensor.longs());
    case UInt32:
        return onlyElement<quint32>(tensor, tensor.unsigned_ints());
    case UInt64:
        return onlyElement<quint64>(tensor, tensor.unsigned_longs());
    case Bool:
        return onlyElement<quint8>(tensor, tensor.bools());
    case Half:
    case BFloat16: {
        const auto pattern = onlyElement<quint16>(tensor, tensor.halves());
        if (!pattern)
            return std::nullopt;
        const auto bits = quint16(qint32(*pattern));
        return tensor.type() == Half ? float(qFromUnaligned<qfloat16>(&bits))
                                     : std::bit_cast<float>(quint32(bits) << 16);
    }
    default:
        return std::nullopt;
    }
}

/// A table becomes rows of cells between bars.
QString textIn(const wire::Tensor& tensor) {
    const auto& dimensions = tensor.shape().dimensions();
    const qint64 columns = dimensions.size() == 2 ? qMax<qint64>(1, dimensions[1].size()) : 1;
    QString text;
    for (int cell = 0; cell < tensor.strings_size(); ++cell) {
        if (cell > 0)
            text += cell % columns == 0 ? "\n"_L1 : " | "_L1;
        text += decodeText(tensor.strings(cell));
    }
    return text;
}

QVariantMap toMap(const wire::Hyperparameters::Group& group);

QVariant toVariant(const wire::Hyperparameters::Setting& setting) {
    using Setting = wire::Hyperparameters::Setting;
    switch (setting.kind_case()) {
    case Setting::kNumber:
        return setting.number();
    case Setting::kText:
        return decodeText(setting.text());
    case Setting::kFlag:
        return setting.flag();
    case Setting::kGroup:
        return toMap(setting.group());
    case Setting::kList: {
        QVariantList list;
        for (const Setting& item : setting.list().items())
            list.append(toVariant(item));
        return list;
    }
    default:
        return {};
    }
}

QVariantMap toMap(const wire::Hyperparameters::Group& group) {
    QVariantMap map;
    for (const auto& entry : group.entries())
        map.insert(decodeText(entry.name()), toVariant(entry.setting()));
    return map;
}

EventValue::Declared declaredBy(const wire::Metadata& metadata) {
    const std::string& plugin = metadata.plugin().name();
    if (plugin == "scalars" || metadata.data_class() == kScalarClass)
        return EventValue::Scalar;
    if (plugin == "text")
        return EventValue::Text;
    if (plugin == "histograms")
        return EventValue::Histogram;
    if (plugin == "images")
        return EventValue::Image;
    return plugin.empty() ? EventValue::Nothing : EventValue::Other;
}

template <typename Number>
std::string littleEndianBytes(Number number) {
    std::string bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return bytes;
}

} // namespace

std::optional<Event> decodeEvent(std::string_view payload) {
    wire::Event message;
    if (!message.ParseFromArray(payload.data(), int(payload.size())))
        return std::nullopt;
    Event event;
    event.seconds = message.wall_time();
    event.step = message.step();
    event.isRestart = message.session_log().status() == kSessionStart;
    for (const wire::Value& source : message.summary().values()) {
        EventValue& value = event.values.emplace_back();
        value.tag = source.tag().empty() ? source.node_name() : source.tag();
        value.declared = declaredBy(source.metadata());
        value.isSimple = source.content_case() == wire::Value::kSimpleValue;
        value.isTensor = source.has_tensor();
        value.legacy = source.content_case() == wire::Value::kHistogram ? EventValue::Histogram
                       : source.content_case() == wire::Value::kImage   ? EventValue::Image
                                                                        : EventValue::Nothing;
        if (value.isSimple)
            value.number = source.simple_value();
        else if (source.tensor().type() == String && value.declared <= EventValue::Text)
            value.text = textIn(source.tensor());
        else
            value.number = numberIn(source.tensor());

        if (const auto& plugin = source.metadata().plugin(); plugin.name() == "hparams") {
            if (wire::Hyperparameters content; content.ParseFromString(plugin.content()))
                event.hyperparameters.insert(toMap(content.session_start()));
        }
    }
    return event;
}

QByteArray recordOf(const Event& event) {
    wire::Event message;
    message.set_wall_time(event.seconds);
    message.set_step(event.step);
    if (event.values.empty())
        message.set_file_version("brain.Event:2");
    for (const EventValue& source : event.values) {
        wire::Value* value = message.mutable_summary()->add_values();
        value->set_tag(source.tag);
        value->set_simple_value(float(source.number.value_or(0)));
    }
    const auto withCrc = [](const std::string& bytes) {
        return bytes + littleEndianBytes(maskCrc(PortableCrc::of(bytes)));
    };
    const std::string payload = message.SerializeAsString();
    return toBytes(withCrc(littleEndianBytes(quint64(payload.size()))) + withCrc(payload));
}

} // namespace tw
