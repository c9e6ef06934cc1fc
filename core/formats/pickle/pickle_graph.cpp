#include "formats/pickle/pickle_graph.h"

#include "base/literals.h"
#include "formats/pickle/pickle.h"

#include <QtEndian>

#include <map>

namespace tw {
namespace {

/// The instructions, under the names that Python's `pickletools` gives them.
enum class PickleOpcode : quint8 {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    BinFloat = 'G',
    BinInt = 'J',
    BinInt1 = 'K',
    BinInt2 = 'M',
    None = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinUnicode = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Appends = 'e',
    BinGet = 'h',
    LongBinGet = 'j',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Proto = 0x80,
    NewObj = 0x81,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8a,
};

/// A little-endian integer of any length, in two's complement. Beyond 64 bits it is rounded.
QVariant pickledInteger(std::string_view bytes) {
    const bool isNegative = !bytes.empty() && qint8(bytes.back()) < 0;
    quint64 exact = isNegative ? ~quint64(0) : 0;
    double rounded = isNegative ? -1 : 0;
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
        exact = exact << 8U | quint8(*byte);
        rounded = rounded * 256 + quint8(*byte);
    }
    return bytes.size() <= sizeof exact ? QVariant(qint64(exact)) : QVariant(rounded);
}

class PickleWalker {
public:
    explicit PickleWalker(std::string_view bytes) : m_bytes(bytes) {}

    PickleGraph walk() {
        for (PickleOpcode opcode{}; (opcode = PickleOpcode(number<quint8>())) != PickleOpcode::Stop;)
            follow(opcode);
        const size_t root = top();
        return {std::move(m_nodes), root};
    }

private:
    void require(bool holds, const char* cause) const {
        if (!holds)
            throw PickleError{u"%1 at byte %2 of its pickle"_s.arg(QLatin1StringView(cause)).arg(m_position)};
    }

    std::string_view take(size_t length) {
        require(length <= m_bytes.size() - m_position, "an unexpected end");
        return m_bytes.substr(std::exchange(m_position, m_position + length), length);
    }
    template <typename Number>
    Number number() {
        return qFromLittleEndian<Number>(take(sizeof(Number)).data());
    }
    QString line() {
        const std::string_view text = take(m_bytes.find('\n', m_position) - m_position);
        take(1);
        return fromUtf8(text);
    }

    void push(size_t index) {
        require(++m_pushCount <= kMaxPickleValues, "too many values");
        m_stack.push_back(index);
    }
    void pushNew(PickleNode node) {
        push(m_nodes.size());
        m_nodes.push_back(std::move(node));
    }
    void pushScalar(const QVariant& value) { pushNew({PickleNode::Scalar, value}); }
    [[nodiscard]] size_t top() const {
        require(!m_stack.empty(), "a missing value");
        return m_stack.back();
    }
    std::vector<size_t> pop(size_t count) {
        require(count <= m_stack.size(), "a missing value");
        std::vector<size_t> popped(m_stack.end() - qsizetype(count), m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return popped;
    }
    std::vector<size_t> popToMark() {
        require(!m_marks.empty() && m_marks.back() <= m_stack.size(), "a missing mark");
        const size_t mark = m_marks.back();
        m_marks.pop_back();
        return pop(m_stack.size() - mark);
    }

    void remember(quint32 key) {
        require(std::ssize(m_memo) < kMaxPickleValues, "too many values");
        m_memo[key] = top();
    }
    void recall(quint32 key) {
        require(m_memo.contains(key), "an unknown reference");
        push(m_memo[key]);
    }

    void call() {
        const std::vector<size_t> parts = pop(2);
        const std::vector<size_t>& arguments = m_nodes[parts[1]].items;
        m_pushCount += std::ssize(arguments); // They are copied, and one list can serve many calls.
        pushNew({PickleNode::Call, m_nodes[parts[0]].value, arguments});
    }
    /// Adds to the list or dict on top of the stack. That may be the result of a call, such as an OrderedDict.
    void fill(PickleNode::Kind kind, const std::vector<size_t>& items) {
        size_t target = top();
        if (m_nodes[target].kind == PickleNode::Call) {
            if (!m_nodes[target].contents) {
                m_nodes[target].contents = m_nodes.size();
                m_nodes.push_back({kind});
            }
            target = m_nodes[target].contents.value_or(target);
        }
        require(m_nodes[target].kind == kind && (kind == PickleNode::List || items.size() % 2 == 0), "misplaced items");
        m_nodes[target].items.insert(m_nodes[target].items.end(), items.begin(), items.end());
    }
    void build() {
        const size_t state = pop(1).front();
        PickleNode& object = m_nodes[top()];
        require(object.kind == PickleNode::Call, "misplaced fields");
        object.contents = object.contents.value_or(state);
    }

    void follow(PickleOpcode opcode) {
        using enum PickleOpcode;
        switch (opcode) {
        case Proto:
            return require(number<quint8>() == 2, "a protocol other than 2");
        case Mark:
            require(std::ssize(m_marks) < kMaxPickleValues, "too many values");
            return m_marks.push_back(m_stack.size());
        case None:
            return pushScalar({});
        case NewTrue:
        case NewFalse:
            return pushScalar(opcode == NewTrue);
        case BinInt:
            return pushScalar(qint64(number<qint32>()));
        case BinInt1:
            return pushScalar(qint64(number<quint8>()));
        case BinInt2:
            return pushScalar(qint64(number<quint16>()));
        case Long1:
            return pushScalar(pickledInteger(take(number<quint8>())));
        case BinFloat:
            return pushScalar(qFromBigEndian<double>(take(sizeof(double)).data()));
        case BinUnicode:
            return pushScalar(fromUtf8(take(number<quint32>())));
        case BinPersId: // The data of a tensor, which lies in another file of the archive.
            pop(1);
            return pushScalar({});
        case Global: {
            const QString module = line();
            return pushNew({PickleNode::Name, QString(module + u'.' + line())});
        }
        case EmptyDict:
            return pushNew({PickleNode::Dict});
        case EmptyList:
        case EmptyTuple:
            return pushNew({PickleNode::List});
        case Tuple1:
        case Tuple2:
        case Tuple3:
            return pushNew({PickleNode::List, {}, pop(size_t(opcode) - size_t(Tuple1) + 1)});
        case Tuple:
            return pushNew({PickleNode::List, {}, popToMark()});
        case Append:
        case Appends:
            return fill(PickleNode::List, opcode == Append ? pop(1) : popToMark());
        case SetItem:
        case SetItems:
            return fill(PickleNode::Dict, opcode == SetItem ? pop(2) : popToMark());
        case BinPut:
        case LongBinPut:
            return remember(opcode == BinPut ? number<quint8>() : number<quint32>());
        case BinGet:
        case LongBinGet:
            return recall(opcode == BinGet ? number<quint8>() : number<quint32>());
        case NewObj:
        case Reduce:
            return call();
        case Build:
            return build();
        default:
            return require(false, "an unknown instruction");
        }
    }

    std::string_view m_bytes;
    size_t m_position = 0;
    qint64 m_pushCount = 0;
    std::vector<PickleNode> m_nodes;
    std::vector<size_t> m_stack;
    std::vector<size_t> m_marks; ///< Sizes of the stack.
    std::map<quint32, size_t> m_memo;
};

} // namespace

PickleGraph walkPickle(std::string_view bytes) { return PickleWalker(bytes).walk(); }

} // namespace tw
