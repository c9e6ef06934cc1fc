#pragma once

#include "formats/console/progress_collapser.h"

#include <string>
#include <vector>

namespace tw {

/// Stores the rows of one piece of a log, so that another thread can give them to a listener. Replacements are left
/// out. It is meant to be used again and again, since it keeps its memory.
class RecordedRows : public LogListener {
public:
    /// Forgets the stored rows. A text that lies inside `piece` is not copied, so `piece` must last until replay()
    /// ends.
    void begin(std::string_view piece);
    void onText(const FoundRow& row) override;
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;

    void replay(LogListener& listener) const;

private:
    struct Row {
        qint64 line = 0;
        qint64 serial = 0;
        quint32 start = 0; ///< Of its text, in the piece or in the copies.
        quint32 length = 0;
        LogRow::Kind kind = LogRow::Text;
        bool isCopied = false;
        bool isNested = false;
    };

    std::string_view m_piece;
    std::string m_copies;
    std::vector<Row> m_rows;
    std::vector<Bar> m_bars; ///< The first m_barCount belong to the rows of that kind.
    size_t m_barCount = 0;
};

} // namespace tw
