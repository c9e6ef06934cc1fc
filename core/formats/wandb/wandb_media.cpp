// A value with a `_type` is media. Before W&B 0.18 it is a JSON object in one item. Since then, each of its members is
// an item with a nested key.
#include "formats/wandb/wandb_media.h"

#include "base/json.h"
#include "base/paths.h"
#include "formats/common/block_scanner.h"
#include "formats/common/media_decoding.h"
#include "formats/common/wire_fields.h"

#include <map>

namespace tw {
namespace {

struct WandbItem {
    std::string_view field; ///< The item with its field's number and length.
    std::string parent;     ///< The parts of its key but the last, joined with dots.
    std::string_view name;
    std::string_view json;
    std::string_view text; ///< Set instead of the JSON where typed values are switched on.

    [[nodiscard]] std::string key() const { return parent + (parent.empty() ? "" : ".") + std::string(name); }
    [[nodiscard]] QVariant value() const { return json.empty() ? fromUtf8(text) : parseJson(json).valueOr({}); }
};

std::vector<WandbItem> wandbItemsIn(std::string_view history) {
    enum Field : quint8 { Key = 1, KeyPart = 2, Text = 7, TypedJson = 8, Json = 16 };
    std::vector<WandbItem> items;
    forEachField(history, [&](const WireField& outer) {
        if (outer.number != 1 || outer.bytes.empty())
            return;
        const size_t header = 1 + google::protobuf::io::CodedOutputStream::VarintSize64(outer.bytes.size());
        WandbItem& item = items.emplace_back();
        item.field = {outer.bytes.data() - header, header + outer.bytes.size()};
        int keyParts = 0;
        forEachField(outer.bytes, [&](const WireField& field) {
            if (field.number == KeyPart && keyParts++ > 0)
                item.parent.append(keyParts > 2 ? "." : "").append(item.name);
            if (field.number == KeyPart || (field.number == Key && keyParts == 0))
                item.name = field.bytes;
            else if (field.number == Json || field.number == TypedJson)
                item.json = field.bytes;
            else if (field.number == Text)
                item.text = field.bytes;
        });
    });
    return items;
}

std::optional<MediaKind> kindOfWandbType(const QVariant& type) {
    static const QMap<QString, MediaKind> kinds{{u"histogram"_s, MediaKind::Histogram},
                                                {u"image-file"_s, MediaKind::Image},
                                                {u"images/separated"_s, MediaKind::Image},
                                                {u"table-file"_s, MediaKind::Table},
                                                {u"incremental-table-file"_s, MediaKind::Table}};
    const auto found = kinds.find(type.toString());
    return found == kinds.end() ? std::nullopt : std::optional(*found);
}

/// Adds the objects with a `_type` that lie in a JSON object, by their keys.
void collectTypedObjects(std::map<std::string, QVariantMap>& found, const std::string& key, const QVariantMap& object) {
    if (object.contains(u"_type"_s)) {
        found[key] = object;
        return;
    }
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (member->typeId() == QMetaType::QVariantMap)
            collectTypedObjects(found, key + '.' + member.key().toStdString(), member->toMap());
    }
}

std::map<std::string, QVariantMap> typedObjectsIn(const WandbItem& item) {
    std::map<std::string, QVariantMap> found;
    if (item.json.starts_with('{') && contains(item.json, "\"_type\""))
        collectTypedObjects(found, item.key(), item.value().toMap());
    return found;
}

/// The `_type` of a JSON object that begins with it, as W&B's own do. That spares parsing a histogram's numbers.
QString leadingType(std::string_view json) {
    constexpr std::string_view kStart = R"({"_type": ")";
    if (!json.starts_with(kStart))
        return {};
    json.remove_prefix(kStart.size());
    return fromUtf8(json.substr(0, json.find('"')));
}

MediaContent wandbContent(const FileSystem& files, const MediaItem& item, const QVariantMap& value) {
    const QString folder = joinPath(parentOf(item.path), u"files"_s);
    const NamedFile file{folder, value[u"path"_s].toString(), value[u"caption"_s].toString()};
    if (kindOfWandbType(value[u"_type"_s]) != item.kind)
        return {.problems = {{Problem::BadMedia}}};
    if (item.kind == MediaKind::Histogram)
        return histogramOfLists(value[u"bins"_s], value[u"values"_s]);
    const QVariantList names = value[u"filenames"_s].toList();
    if (file.name.isEmpty() && names.isEmpty())
        return {.problems = {{Problem::BadMedia}}};
    if (item.kind == MediaKind::Table)
        return tableInFile(files, file, [](std::string_view json) { return tableOfJson(json); });
    const QVariantList captions = value[u"captions"_s].toList();
    QList<NamedFile> images;
    for (const QVariant& name : names)
        images += NamedFile{folder, name.toString(), captions.value(images.size()).toString()};
    return imagesInFiles(files, images.isEmpty() ? QList{file} : images);
}

} // namespace

std::vector<WandbMediaValue> findWandbMedia(std::string_view history) {
    std::vector<WandbMediaValue> values;
    std::map<std::string, std::string_view> itemsByParent;
    const auto add = [&](const QVariant& type, const std::string& key, std::string_view items) {
        if (const auto kind = kindOfWandbType(type))
            values.push_back({*kind, key, items});
    };
    for (const WandbItem& item : wandbItemsIn(history)) {
        if (!item.parent.empty()) {
            std::string_view& items = itemsByParent.try_emplace(item.parent, item.field).first->second;
            items = {items.data(), item.field.data() + item.field.size()};
        }
        if (item.name == "_type" && !item.parent.empty()) {
            add(item.value(), item.parent, {});
        } else if (const QString type = leadingType(item.json); !type.isEmpty()) {
            add(type, item.key(), item.field);
        } else {
            for (const auto& [key, object] : typedObjectsIn(item))
                add(object[u"_type"_s], key, item.field);
        }
    }
    for (WandbMediaValue& value : values)
        value.items = value.items.empty() ? itemsByParent[value.key] : value.items;
    return values;
}

MediaDecoder wandbMediaDecoder(const std::string& key) {
    return [key](const FileSystem& files, const MediaItem& item, std::string_view bytes) {
        const std::string items = BlockScanner::withoutChunkHeaders(bytes, item.span.offset);
        QVariantMap value;
        for (const WandbItem& member : wandbItemsIn(items)) {
            if (member.parent == key)
                value[fromUtf8(member.name)] = member.value();
            else if (auto objects = typedObjectsIn(member); objects.contains(key))
                value = objects[key];
        }
        return wandbContent(files, item, value);
    };
}

} // namespace tw
