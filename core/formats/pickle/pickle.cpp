#include "formats/pickle/pickle.h"

#include "base/literals.h"
#include "base/paths.h"
#include "formats/pickle/pickle_graph.h"

namespace tw {
namespace {

/// Turns the nodes of a pickle into plain values.
class PickleValues {
public:
    explicit PickleValues(const std::vector<PickleNode>& nodes) : m_nodes(nodes) {}

    QVariant at(size_t index) {
        const PickleNode& node = m_nodes[index];
        const qint64 textLength = node.value.typeId() == QMetaType::QString ? node.value.toString().size() : 0;
        if ((m_count += 1 + textLength / 16) > kMaxPickleValues)
            throw PickleError{u"too many values in its pickle"_s};
        if (std::ranges::count(m_path, index) > 0)
            return {};
        if (std::ssize(m_path) == kMaxPickleDepth)
            throw PickleError{u"its pickle is nested too deeply"_s};
        m_path.push_back(index);
        QVariant value = node.kind == PickleNode::List   ? listOf(node)
                         : node.kind == PickleNode::Dict ? mapOf(node)
                         : node.kind == PickleNode::Call ? resultOf(node)
                                                         : node.value;
        m_path.pop_back();
        return value;
    }

private:
    QVariantList listOf(const PickleNode& node) {
        QVariantList list;
        for (const size_t item : node.items)
            list.append(at(item));
        return list;
    }

    QVariantMap mapOf(const PickleNode& node) {
        const QVariantList items = listOf(node);
        QVariantMap map;
        for (qsizetype key = 0; key + 1 < items.size(); key += 2)
            map.insert(items[key].toString(), items[key + 1]);
        return map;
    }

    QVariant resultOf(const PickleNode& call) {
        if (call.contents)
            return at(*call.contents);
        const QString function = call.value.toString();
        const QVariantList arguments = listOf(call);
        // Some releases of Python store an enum as `getattr(Class, "LINEAR")`, and others as `Class("linear")`.
        if (function.endsWith(".getattr"_L1))
            return arguments.value(1).toString().toLower();
        if (function.startsWith("pathlib."_L1)) {
            QString path;
            for (const QString& part : QVariant(arguments).toStringList())
                path = path.isEmpty() ? part : joinPath(path, part);
            return cleanWrittenPath(path);
        }
        return arguments.size() == 1 ? arguments.first() : arguments.isEmpty() ? call.value : arguments;
    }

    const std::vector<PickleNode>& m_nodes;
    std::vector<size_t> m_path; ///< The nodes that are being converted, from the root on.
    qint64 m_count = 0;
};

} // namespace

Result<PickledObject> parsePickle(std::string_view bytes) {
    try {
        const PickleGraph graph = walkPickle(bytes);
        const QVariant root = PickleValues(graph.nodes).at(graph.root);
        if (root.typeId() != QMetaType::QVariantMap)
            throw PickleError{u"its pickle holds no object with fields"_s};
        return PickledObject{graph.nodes[graph.root].value.toString(), root.toMap()};
    } catch (const PickleError& error) {
        return Problem{Problem::BadSyntax, {}, error.cause};
    }
}

} // namespace tw
