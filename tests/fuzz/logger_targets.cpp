// Targets for the files of loggers.
#include "formats/console/log_decoder.h"
#include "formats/mlflow/mlflow_metric.h"
#include "formats/plain/plain_csv.h"
#include "formats/plain/plain_json_lines.h"
#include "formats/swanlab/swanlab_file.h"
#include "formats/wandb/wandb_file.h"
#include "fuzz/targets.h"
#include "support/logger_files.h"

namespace tw::fuzz {
namespace {

template <typename Kind, typename... Arguments>
void readTwice(const QByteArray& bytes, Arguments... arguments) {
    const size_t piece =
        bytes.isEmpty() ? 1 : 1 + quint8(bytes.back()) * size_t(bytes.size()) / 256 + size_t(bytes.size()) / 64;
    insist(test::parsedAs<Kind>(bytes, size_t(bytes.size()), arguments...) ==
               test::parsedAs<Kind>(bytes, piece, arguments...),
           "a logger's file is the same wherever it is cut");
}

/// Reads the input as it is, and with its parts between `@@` as records, since no fuzzer would guess their checksums.
template <typename Kind>
void readBlocks(QByteArrayView signature, std::string_view input) {
    QByteArray framed = signature.toByteArray();
    for (std::string_view rest = input; !rest.empty();) {
        const std::string_view record = rest.substr(0, rest.find("@@"));
        test::appendRecord(framed, toBytes(record));
        rest.remove_prefix(qMin(rest.size(), record.size() + 2));
    }
    for (const QByteArray& file : {framed, QByteArray(signature.toByteArray() + toBytes(input))}) {
        readTwice<Kind>(file);
        std::optional<LogDecoder> console = LogDecoder::forStart(view(file));
        for (std::string_view rest = view(file); console && !console->next(rest).empty();) {
        }
    }
}

/// A line comes first, since how a file's encoding is told from its first bytes is the business of another target.
QByteArray asPlainText(std::string_view input) { return "\n\n\n\n\n\n\n\n" + toBytes(input).replace('\0', ' '); }

} // namespace

void wandb(std::string_view input) { readBlocks<WandbFile>(test::kWandbSignature, input); }

void swanlab(std::string_view input) { readBlocks<SwanlabFile>(test::kSwanlabSignature, input); }

void mlflow(std::string_view input) { readTwice<MlflowMetric>(asPlainText(input), u"loss"_s); }

void csv(std::string_view input) { readTwice<PlainCsv>(asPlainText(input)); }

void jsonLines(std::string_view input) { readTwice<PlainJsonLines>(asPlainText(input)); }

} // namespace tw::fuzz
