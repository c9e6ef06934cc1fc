#pragma once

#include <QMap>
#include <QVariant>

#include <algorithm>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reads many JSON objects of a few shapes, without building a QVariant for each. It accepts what parseJsonObject()
// does.
namespace tw {

/// One member of a row, or of an object within the row.
struct JsonField {
    enum Kind : quint8 { Null, Boolean, Number, Text, List, Object };

    std::string_view key;
    std::string_view text; ///< A text without its escapes, or a number or boolean as it is spelt.
    Kind kind = Null;
    int depth = 0; ///< 0 for the row's own members.

    /// For a Number.
    [[nodiscard]] double number() const;
    /// A Number, or the number that a Text spells.
    [[nodiscard]] std::optional<double> figure() const { return kind == Number ? number() : quotedNumber(); }
    /// What parseJson() gives, except that a list or an object is empty.
    [[nodiscard]] QVariant variant() const;

private:
    [[nodiscard]] std::optional<double> quotedNumber() const;
};

/// The latest object that was read. Its fields are valid until the next is read.
class JsonRow {
public:
    /// Takes UTF-8. False if that is no JSON object.
    bool read(std::string_view text);
    /// Reads the object at the start of a text that ends in a zero byte, and overwrites it. Returns the object's
    /// length. `outerDepth` counts the lists and objects that are open around it.
    std::optional<size_t> readInPlace(char* text, int outerDepth = 0);

    /// In the order written. An object's members follow it, and what a list holds is left out.
    [[nodiscard]] const std::vector<JsonField>& fields() const { return m_fields; }
    /// The index of each member of the row, or of the field at that index. Of two with one key, the later counts.
    [[nodiscard]] QMap<QString, size_t> members(std::optional<size_t> object = std::nullopt) const;

private:
    std::string m_text;
    std::vector<JsonField> m_fields;
};

/// The offset after the `[` of the list that a document has under that key. `start` need not be the whole document.
[[nodiscard]] std::optional<size_t> startOfJsonList(std::string_view start, std::string_view key);

/// Remembers what to do with the rows of each recent shape, which is the keys of their fields and the kinds of value.
template <typename Plan>
class PlansByShape {
public:
    /// Calls `makePlan()` if the shape is new. The result is valid until the next call.
    template <typename MakePlan>
    Plan& of(const JsonRow& row, MakePlan makePlan) {
        const auto known = std::ranges::find_if(m_entries, [&](const Entry& entry) { return entry.fits(row); });
        if (known != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, known);
            return m_entries.front().plan;
        }
        if (m_entries.size() == kMostShapes)
            m_entries.pop_back();
        Entry& entry = m_entries.emplace_front(Entry{{}, makePlan()});
        for (const JsonField& field : row.fields())
            entry.shape.push_back({std::string(field.key), field.kind, field.depth});
        return entry.plan;
    }

private:
    static constexpr size_t kMostShapes = 32;

    struct FieldShape {
        std::string key;
        JsonField::Kind kind;
        int depth;
    };
    struct Entry {
        std::vector<FieldShape> shape;
        Plan plan;

        [[nodiscard]] bool fits(const JsonRow& row) const {
            return std::ranges::equal(shape, row.fields(), [](const FieldShape& known, const JsonField& field) {
                return known.kind == field.kind && known.depth == field.depth && known.key == field.key;
            });
        }
    };

    std::list<Entry> m_entries; ///< The last one used comes first.
};

} // namespace tw
