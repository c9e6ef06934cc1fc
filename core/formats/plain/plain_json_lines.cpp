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

} // namespace

void PlainJsonLines::addCells(Plan& plan, const std::string& prefix, std::optional<size_t> object) const {
    static const QStringList wrappers = u"data metrics values scalars logs"_s.split(u' ');
    const QMap<QString, size_t> members = m_row.members(object);
    for (const auto& [key, index] : members.asKeyValueRange()) {
        const std::string name = prefix + key.toStdString();
        const JsonField::Kind kind = m_row.fields()[index].kind;
        plan.hasSettings = plan.hasSettings || isSettingsKey(key);
        if (kind == JsonField::Number || kind == JsonField::Text) {
            plan.cells.push_back({name, std::nullopt});
            plan.fields.push_back(index);
        } else if (kind == JsonField::Object && !isSettingsKey(key)) {
            addCells(plan, wrappers.contains(key) ? prefix : name + '/', index);
        }
    }
}

bool PlainJsonLines::takeObject(std::string_view text) {
    if (m_rows.isEmpty() && m_objects >= kMostObjectsBeforeStep)
        return true;
    if (!m_row.read(text))
        return false;
    ++m_objects;
    Plan& plan = m_plans.of(m_row, [this] {
        Plan made;
        addCells(made, {}, std::nullopt);
        return made;
    });
    for (size_t index = 0; PlainRows::Cell & cell : plan.cells) {
        const JsonField& field = m_row.fields()[plan.fields[index++]];
        if (field.kind == JsonField::Text)
            cell.text = field.text;
        cell.number = field.kind == JsonField::Text ? printedNumber(field.text) : field.number();
    }
    if (m_rows.add(plan.cells) || !plan.hasSettings)
        return true;
    const QVariantMap object = parseJsonObject(text).valueOr({});
    for (const auto& [key, value] : object.asKeyValueRange()) {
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
