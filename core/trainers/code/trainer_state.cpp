#include "trainers/code/trainer_state.h"

#include "base/bytes.h"
#include "base/documents.h"
#include "base/encoding.h"
#include "base/json_row.h"
#include "base/printed_values.h"
#include "model/metric_row.h"

namespace tw {
namespace {

constexpr std::string_view kHistoryKey = "log_history";
/// Stands in the list for the entries that have already become points.
constexpr std::string_view kTakenEntries = "entries that were taken";

/// Turns the plain entries at the start of the history into points.
class HistoryEntries {
public:
    explicit HistoryEntries(FilePoints& points) : m_points(points) {}

    /// `text` begins after the list's `[`, or after the last entry that was taken. Returns how many bytes were taken.
    size_t take(std::string_view text) {
        if (!isUtf8(withoutCutCharacter(text)))
            return 0;
        m_copy = text;
        for (size_t taken = 0;; m_isEmpty = false) {
            const size_t comma = m_isEmpty ? taken : text.find_first_not_of(" \t\r\n", taken);
            if (!m_isEmpty && (comma == std::string_view::npos || text[comma] != ','))
                return taken;
            const size_t start = m_isEmpty ? taken : comma + 1;
            const std::optional<size_t> length = m_row.readInPlace(m_copy.data() + start, 2);
            if (!length)
                return taken;
            addRow();
            taken = start + *length;
        }
    }
    [[nodiscard]] bool isEmpty() const { return m_isEmpty; }

private:
    struct Column {
        size_t field = 0;
        std::string tag;
        TagPoints* track = nullptr;
    };
    struct Plan {
        size_t step = 0;
        std::vector<Column> columns; ///< Empty for a row with no step.
    };

    [[nodiscard]] Plan makePlan() const {
        QMap<QString, size_t> members = m_row.members();
        if (!members.contains(u"step"_s) || m_row.fields()[members[u"step"_s]].kind != JsonField::Number)
            return {};
        Plan plan{members.take(u"step"_s), {}};
        for (const auto& [key, field] : members.asKeyValueRange())
            plan.columns.push_back({field, trainersTagOf(key).toStdString()});
        return plan;
    }

    void addRow() {
        Plan& plan = m_plans.of(m_row, [this] { return makePlan(); });
        if (plan.columns.empty())
            return;
        const JsonField& stepField = m_row.fields()[plan.step];
        const std::optional<qint64> whole = printedCount(stepField.text);
        const qint64 step = whole ? *whole : stepField.variant().toLongLong();
        for (Column& column : plan.columns) {
            if (const std::optional<double> value = m_row.fields()[column.field].figure()) {
                column.track = column.track ? column.track : &m_points.track(column.tag);
                column.track->add(step, *value, 0);
            }
        }
    }

    FilePoints& m_points;
    std::string m_copy; ///< The reader overwrites what it reads.
    JsonRow m_row;
    PlansByShape<Plan> m_plans;
    bool m_isEmpty = true;
};

/// The text of the file, with kTakenEntries in the place of the entries that became points. Every line keeps its
/// number.
Result<std::string> takeEntries(const FileSystem& files, const FileInfo& file, FilePoints& points, qint64 pieceSize) {
    std::string unread;
    qint64 offset = 0;
    std::optional<Problem> failure;
    const auto readMore = [&](qint64 most) {
        const size_t kept = unread.size();
        const qint64 length = qMin(most, file.size - offset);
        if (length == 0 || failure)
            return false;
        unread.resize(kept + size_t(length));
        const Result<qint64> count = files.read(file.path, offset, std::span(unread).subspan(kept));
        if (!count)
            failure = count.problem();
        unread.resize(kept + size_t(count.valueOr(0)));
        offset = count.valueOr(0) < length ? file.size : offset + length;
        return true;
    };
    readMore(pieceSize);
    std::string text;
    if (const auto start = startOfJsonList(unread, kHistoryKey); start && isUtf8(unread.substr(0, *start))) {
        text = unread.substr(0, *start);
        unread.erase(0, *start);
        HistoryEntries entries(points);
        qint64 lines = 0;
        do {
            const size_t taken = entries.take(unread);
            lines += countNewlines(std::string_view(unread).substr(0, taken));
            unread.erase(0, taken);
        } while (std::ssize(unread) < pieceSize && readMore(pieceSize));
        if (!entries.isEmpty())
            text.append("\"").append(kTakenEntries).append("\"").append(size_t(lines), '\n');
    }
    readMore(file.size);
    if (failure)
        return *failure;
    return text + unread;
}

} // namespace

Result<QVariantMap> readTrainerState(const FileSystem& files, const QString& path, FilePoints& points,
                                     qint64 pieceSize) {
    const Result<FileInfo> file = files.stat(path);
    if (!file)
        return file.problem();
    if (file->size > kMaxDocumentSize)
        return Problem{.kind = Problem::TooLarge, .path = path, .amount = kMaxDocumentSize};
    FilePoints found;
    const Result<std::string> text = takeEntries(files, *file, found, pieceSize);
    if (!text)
        return text.problem();
    Result<QVariantMap> state = parseJsonObject(isUtf8(*text) ? *text : fileToUtf8(*text).toStdString());
    if (!state)
        return Problem{Problem::BadSyntax, path, state.problem().detail};
    const QVariantList remaining = (*state).take(fromUtf8(kHistoryKey)).toList();
    if (remaining.value(0) != fromUtf8(kTakenEntries)) // If the key is repeated, its last list counts.
        found = {};
    for (const QVariant& entry : remaining) {
        QVariantMap fields = entry.toMap();
        const QVariant step = fields.take(u"step"_s);
        MetricRow row;
        addNumbers(row, isNumber(step) ? fields : QVariantMap());
        for (const auto& [tag, value] : std::as_const(row.values))
            found.track(tag.toStdString()).add(step.toLongLong(), value, 0);
    }
    points = std::move(found);
    return state;
}

} // namespace tw
