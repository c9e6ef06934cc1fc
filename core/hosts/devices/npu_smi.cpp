#include "hosts/devices/vendors.h"

#include "base/encoding.h"
#include "base/lists.h"

#include <QRegularExpression>

// Each chip has two rows, and the processes follow in a table of their own. What is in brackets varies with the model:
//
//   | NPU  Name            | Health     | Power(W)   Temp(C)           [Hugepages-Usage] |
//   | Chip [Phy-ID/Device] | Bus-Id     | AICore(%)  Memory-Usage(MB)  [HBM-Usage(MB)]   |
//   | NPU  Chip            | Process id | Process name | Process memory(MB) | [Process id in container] |
//
// The 950 rules a line between NPU and Name, and numbers no chips.
namespace tw {
namespace {

constexpr std::chrono::seconds kNpuSmiTimeout(10);

std::optional<int> npuCount(const QString& word) {
    bool isNumber = false;
    const int value = word.toInt(&isNumber);
    return isNumber && value >= 0 && value < std::numeric_limits<int>::max() ? std::optional(value) : std::nullopt;
}

QString chipKey(int card, const QString& chip) { return u"npu/%1/%2"_s.arg(card).arg(npuCount(chip).value_or(0)); }

/// One row of the first table, as the words of its three parts.
struct NpuRow {
    QStringList names;
    QString middle;
    QString figures;

    [[nodiscard]] std::optional<double> figure(int index) const {
        return printedFigure(figures.section(u' ', index, index));
    }
    [[nodiscard]] bool isUpper() const { return names.size() >= 2 && npuCount(names[0]) && !npuCount(names[1]); }
};

std::optional<Device> chipOf(const NpuRow& upper, const NpuRow& lower) {
    static const QRegularExpression fraction(uR"(\b(\d{1,9}) ?/ ?(\d{1,9})\b)"_s);
    if (!upper.isUpper() ||
        !std::ranges::all_of(lower.names, [](const QString& word) { return npuCount(word).has_value(); }))
        return std::nullopt;
    const int card = upper.names[0].toInt();
    Device chip{.kind = Device::Ascend,
                .number = npuCount(lower.names.value(1)).value_or(card),
                .key = chipKey(card, lower.names.value(0)),
                .model = withoutControls(upper.names.mid(1).join(u' ')),
                .health = upper.middle == "OK"_L1 ? QString() : withoutControls(upper.middle),
                .loadPercent = lower.figure(0),
                .watts = upper.figure(0),
                .celsius = upper.figure(1)};
    // Models train in HBM, which comes last. Chips without it have only the other kind.
    for (const QRegularExpressionMatch& match : fraction.globalMatch(lower.figures)) {
        if (const qint64 total = match.capturedView(2).toLongLong(); total > 0) {
            chip.usedBytes = match.capturedView(1).toLongLong() * kMiB;
            chip.totalBytes = total * kMiB;
        }
    }
    return chip;
}

void addNpuHolder(QList<Device>& chips, const QStringList& cells, qsizetype pidColumn) {
    const QStringList index = cells.mid(0, pidColumn).join(u' ').split(u' ');
    const auto card = npuCount(index.value(0));
    const auto pid = npuCount(cells.value(pidColumn));
    if (!card || !pid)
        return;
    const auto mebibytes = npuCount(cells.value(pidColumn + 2));
    if (const auto chip = std::ranges::find(chips, chipKey(*card, index.value(1)), &Device::key); chip != chips.end())
        chip->holders += {*pid, mebibytes ? std::optional(*mebibytes * kMiB) : std::nullopt};
}

} // namespace

QList<Device> parseNpuSmi(const QString& output) {
    QList<Device> chips;
    NpuRow above;
    qsizetype pidColumn = -1;
    qsizetype width = 0; // In cells, of the current table. A row that was cut short has fewer.
    for (const QString& untrimmed : output.split(u'\n')) {
        const QString line = untrimmed.simplified();
        if (!line.startsWith(u'|') || !line.endsWith(u'|'))
            continue;
        QStringList cells =
            mapped(line.mid(1, line.size() - 2).split(u'|'), [](const QString& cell) { return cell.trimmed(); });
        if (cells.contains("Health"_L1) || cells.contains("Process id"_L1)) {
            width = cells.size();
            pidColumn = cells.indexOf("Process id"_L1);
        }
        if (cells.size() != width || width < 3)
            continue;
        if (pidColumn >= 0) {
            addNpuHolder(chips, cells, pidColumn);
            continue;
        }
        NpuRow row;
        row.figures = cells.takeLast();
        row.middle = cells.takeLast();
        row.names = cells.join(u' ').split(u' ', Qt::SkipEmptyParts);
        if (const auto chip = chipOf(above, row))
            chips += *chip;
        above = row;
    }
    return chips;
}

std::optional<DeviceReport> readNpuSmi(const CommandRunner& commands, const QString& program) {
    const CommandResult result = commands.run({program, u"info"_s}, kNpuSmiTimeout);
    if (result.outcome == CommandResult::NotStarted)
        return std::nullopt;
    if (result.outcome == CommandResult::TimedOut)
        return DeviceReport{.troubles = {{DriverTrouble::NoAnswer}}};
    const QString output = decodeText(view(result.output));
    if (const QList<Device> chips = parseNpuSmi(output); !chips.isEmpty())
        return DeviceReport{.devices = chips};
    const QString said = withoutControls(output.trimmed().section(u'\n', 0, 0).left(200));
    return DeviceReport{.troubles = {{DriverTrouble::NpuSmiFailed, said.startsWith(u'+') ? QString() : said}}};
}

} // namespace tw
