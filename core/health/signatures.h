#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace tw {

/// One way in which jobs die, from resources/failures.json.
struct Signature {
    /// In rising strength as an explanation.
    enum Tier : quint8 {
        Aftermath,     ///< What a launcher says once a rank has died.
        Listed,        ///< An exit code in a launcher's table, which also has the ranks that it killed itself.
        Communication, ///< Usually the other ranks' view of a death.
        Weak,          ///< An exit code or a crash, which an exception may lie behind.
        Outside,       ///< It explains all that follows it, but not an error before it.
        Exception,
        Specific,
        Kernel,
    };

    QString name;
    QString kind;
    Tier tier = Exception;
    QString title;  ///< Untranslated.
    QString advice; ///< Untranslated.
    /// A line matches if it holds all the parts of one of these. `^` and `$` tie a part to the message's ends.
    std::vector<std::vector<std::string>> texts;
    QStringList examples;
};

/// The last stands for any other Python exception.
[[nodiscard]] const std::vector<Signature>& signatures();
/// Every line with a signature holds one of these.
[[nodiscard]] std::vector<std::string> signatureTexts();
/// The first that the line matches. Null also for a warning, or a line of source code in a traceback.
[[nodiscard]] const Signature* signatureOf(std::string_view line);

} // namespace tw
