#include "formats/plain/plain_json_lines.h"

#include "base/json.h"
#include "base/printed_values.h"
#include "base/secrets.h"

namespace tw {
namespace {

/// A file with no step in this many rows holds something else, such as a data set.
constexpr qint64 kMostObjectsBeforeStep = 1000;

bool isSettingsKey(const QString& key) {
    return key == "config"_L1 || key == "args"_L1 || key == "hparams"_L1 || key == "hyperparameters"_L1;
}

void addCells(PlainRows::Row& row, const std::string& prefix, const QVariantMap& object) {
    static const QStringList wrappers = u"data metrics values scalars logs"_s.split(u' ');
    for (const auto& [key, value] : object.asKeyValueRange()) {
        const std::string name = prefix + key.toStdString();
        if (isNumber(value)) {
            row.push_back({name, value.toDouble()});
        } else if (value.typeId() == QMetaType::QString) {
            const std::string text = value.toString().toStdString();
            row.push_back({name, printedNumber(text), text});
        } else if (!isSettingsKey(key)) {
            addCells(row, wrappers.contains(key) ? prefix : name + '/', value.toMap());
        }
    }
}

} // namespace

bool PlainJsonLines::takeObject(std::string_view text) {
    if (m_rows.isEmpty() && m_objects >= kMostObjectsBeforeStep)
        return true;
    const auto object = parseJsonObject(text);
    if (!object)
        return false;
    ++m_objects;
    PlainRows::Row row;
    addCells(row, {}, *object);
    if (m_rows.add(row))
        return true;
    for (const auto& [key, value] : object->asKeyValueRange()) {
        if (isSettingsKey(key))
            m_rows.launch().settings.insert(maskSecrets({}, value).toMap());
    }
    return true;
}

bool PlainJsonLines::skipTo(qint64 offset) {
    if (!JsonLines::skipTo(offset))
        return false;
    m_rows.launch().points.noteSkip();
    return true;
}

Problems PlainJsonLines::problemsOf(const QString& path) const {
    return m_rows.isEmpty() ? Problems() : JsonLines::problemsOf(path) + m_rows.launch().problemsOf(path);
}

} // namespace tw
