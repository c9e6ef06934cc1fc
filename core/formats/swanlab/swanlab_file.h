#pragma once

#include "formats/common/block_parser.h"
#include "formats/swanlab/swanlab_media.h"

#include <map>
#include <set>

namespace tw {

/// Reads SwanLab's `backup.swanlab`, whose records are JSON, and its later `run-ID.swanlab`, whose records are
/// protobuf.
class SwanlabFile : public BlockParser {
public:
    /// Empty unless the record holds something that the job printed.
    [[nodiscard]] static std::string consoleTextOf(std::string_view record);

private:
    bool takeRecord(std::string_view record) override;
    bool takeJson(std::string_view record);
    void takeFinish(std::string_view finish);
    void takeMedia(std::string_view media, std::string_view record);
    void addScalar(std::string_view key, qint64 step, double value, double seconds);

    std::set<std::string, std::less<>> m_systemKeys;
    std::map<QString, SwanlabType> m_mediaTypes; ///< By key, for JSON records.
};

} // namespace tw
