#pragma once

#include "base/word_finder.h"
#include "model/cause.h"
#include "model/log_sign.h"
#include "model/phase.h"

#include <QByteArrayList>

#include <memory>

namespace re2 {
class RE2;
}

namespace tw {

/// Finds signs in the lines of a log, and in the names of its progress bars.
class LogSigns {
public:
    explicit LogSigns(QList<LogSign> signs);

    /// False if the line surely holds no sign, signature of a failure, frame or last words.
    [[nodiscard]] bool mayMatter(std::string_view line) const;
    /// Each line that may matter holds one of these, in any case.
    [[nodiscard]] const std::vector<std::string>& words() const { return m_words; }
    /// The sign that decides what the line means, or null.
    [[nodiscard]] const LogSign* inLine(std::string_view line) const;
    [[nodiscard]] std::optional<Phase::Kind> phaseOfBar(std::string_view name) const;
    /// Each line with a sign or a signature holds one of these.
    [[nodiscard]] const QByteArrayList& texts() const { return m_texts; }

private:
    QList<LogSign> m_signs;
    QByteArrayList m_texts;
    std::shared_ptr<const re2::RE2> m_anyText;
    std::vector<std::string> m_words;
    WordFinder m_anyWord{{}}; ///< It is asked first, since it is several times as fast as m_anyText.
};

/// The first that the line matches. Null also for a warning, or a line of source code in a traceback.
[[nodiscard]] const Signature* signatureOf(std::string_view line);

} // namespace tw
