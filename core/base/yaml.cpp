// Defines parseYamlMap() of documents.h.
#include "base/documents.h"

#include <QScopeGuard>

#include <yaml.h>

#include <algorithm>
#include <map>
#include <vector>

namespace tw {
namespace {

/// Aliases let a few lines of YAML stand for billions of values.
constexpr qint64 kMaxYamlValues = 1'000'000;
constexpr qint64 kBytesPerValue = 16;
constexpr qint64 kMaxYamlSize = 2 * kMiB;

struct YamlNode {
    QVariant value;
    QString text = {};    ///< Of a scalar, which may be a key.
    qint64 weight = 1;    ///< The values in it, with aliases expanded. A long text counts for several.
    qsizetype height = 0; ///< The levels of nesting below it.
};

std::string yamlName(const yaml_char_t* name) { return name ? reinterpret_cast<const char*>(name) : ""; }

YamlNode scalarOf(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const QString text = fromUtf8({reinterpret_cast<const char*>(scalar.value), scalar.length});
    const qint64 weight = 1 + qint64(scalar.length) / kBytesPerValue;
    if (scalar.tag)
        return {yamlName(scalar.tag) == "!" ? text : typedValue(text), text, weight};
    if (scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return {text, text, weight};
    const bool isNull = text.isEmpty() || text == u'~' || text == "null"_L1 || text == "Null"_L1 || text == "NULL"_L1;
    return isNull ? YamlNode() : YamlNode{typedValue(text), text, weight};
}

/// Builds a QVariant from the events of libyaml's parser.
class YamlBuilder {
public:
    /// Returns what is wrong, or null.
    const char* take(const yaml_event_t& event) {
        switch (event.type) {
        case YAML_SCALAR_EVENT:
            add(scalarOf(event), yamlName(event.data.scalar.anchor));
            break;
        case YAML_ALIAS_EVENT:
            if (!m_anchored.contains(yamlName(event.data.alias.anchor)))
                return "found an alias with no finished anchor";
            add(m_anchored[yamlName(event.data.alias.anchor)], {});
            break;
        case YAML_SEQUENCE_START_EVENT:
            m_open.push_back({yamlName(event.data.sequence_start.anchor)});
            break;
        case YAML_MAPPING_START_EVENT:
            m_open.push_back({yamlName(event.data.mapping_start.anchor)});
            break;
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            close(event.type == YAML_MAPPING_END_EVENT);
            break;
        default:
            break;
        }
        const bool isTooLarge =
            m_weight > kMaxYamlValues || m_height > kMaxDocumentDepth || std::ssize(m_open) > kMaxDocumentDepth + 1;
        return isTooLarge ? "too many values, or nested too deeply" : nullptr;
    }

    /// Set once the first document is whole.
    [[nodiscard]] const std::optional<QVariant>& root() const { return m_root; }

private:
    struct Collection {
        std::string anchor;
        std::vector<YamlNode> members = {}; ///< For a mapping, keys and values in turn.
    };

    void add(YamlNode node, const std::string& anchor) {
        m_weight += node.weight;
        m_height = qMax(m_height, node.height);
        if (!anchor.empty())
            m_anchored[anchor] = node;
        if (m_open.empty())
            m_root = node.value;
        else
            m_open.back().members.push_back(std::move(node));
    }

    void close(bool isMapping) {
        const Collection closed = std::move(m_open.back());
        m_open.pop_back();
        YamlNode node;
        QVariantList list;
        QVariantMap map;
        for (size_t index = 0; index < closed.members.size(); ++index) {
            const YamlNode& member = closed.members[index];
            node.weight += member.weight;
            node.height = qMax(node.height, member.height + 1);
            if (!isMapping)
                list.append(member.value);
            else if (index % 2 == 1)
                map.insert(closed.members[index - 1].text, member.value);
        }
        node.value = isMapping ? QVariant(map) : QVariant(list);
        m_weight -= node.weight - 1; // The members have been counted already.
        add(std::move(node), closed.anchor);
    }

    std::vector<Collection> m_open;
    std::map<std::string, YamlNode> m_anchored;
    std::optional<QVariant> m_root;
    qint64 m_weight = 0;
    qsizetype m_height = 0;
};

Problem badYaml(const QString& words) { return {Problem::BadSyntax, {}, words}; }

Problem badYamlAt(size_t linesBefore, const char* words) {
    return badYaml(u"line %1: %2"_s.arg(linesBefore + 1).arg(QLatin1StringView(words)));
}

} // namespace

Result<QVariantMap> parseYamlMap(std::string_view text) {
    if (std::ssize(text) > kMaxYamlSize)
        return badYaml(u"more than 2 MiB of YAML"_s);
    yaml_parser_t parser{};
    yaml_parser_initialize(&parser);
    const auto parserGuard = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(text.empty() ? "" : text.data()),
                                 text.size());
    YamlBuilder builder;
    for (bool hasEnded = false; !hasEnded && !builder.root();) {
        yaml_event_t event{};
        if (yaml_parser_parse(&parser, &event) == 0) {
            const bool isBadByte = parser.error == YAML_READER_ERROR;
            return badYamlAt(isBadByte ? size_t(std::ranges::count(text.substr(0, parser.problem_offset), '\n'))
                                       : parser.problem_mark.line,
                             parser.problem);
        }
        const auto eventGuard = qScopeGuard([&] { yaml_event_delete(&event); });
        if (const char* fault = builder.take(event))
            return badYamlAt(event.start_mark.line, fault);
        hasEnded = event.type == YAML_STREAM_END_EVENT;
    }
    const QVariant root = builder.root().value_or(QVariant());
    return root.typeId() == QMetaType::QVariantMap ? Result(root.toMap()) : badYaml(u"expected name: value"_s);
}

} // namespace tw
