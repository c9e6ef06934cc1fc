#pragma once

#include "formats/common/block_parser.h"
#include "formats/wandb/wandb_history.h"

namespace tw {

/// Reads W&B's `run-ID.wandb`. The field numbers are those of its `wandb_internal.proto`.
class WandbFile : public BlockParser {
public:
    [[nodiscard]] Records records(const FileInfo& file) override;
    /// Empty unless the record holds something that the job printed.
    [[nodiscard]] static std::string consoleTextOf(std::string_view record);

private:
    bool takeRecord(std::string_view record) override;
    /// Returns false if the row is malformed.
    bool takeRow(std::string_view history, std::string_view record);
    void takeRun(std::string_view run);
    void takeConfig(std::string_view config);
    void takeStats(std::string_view stats);
    void takeExit(std::string_view exit);

    WandbHistory m_history{m_launch};
    QVariantMap m_config;
    bool m_hasNewConfig = false;
};

} // namespace tw
