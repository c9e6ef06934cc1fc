#pragma once

#include <QStringList>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tw {

/// A known error by which jobs die, from resources/failures.json.
struct Signature {
    /// How well an error explains a failure, from the weakest explanation to the strongest.
    enum Tier : quint8 {
        LauncherReport, ///< What a launcher prints after a rank has died.
        Listed,         ///< An exit code in a launcher's table, which also lists the ranks that the launcher killed.
        Communication,  ///< Usually printed by the other ranks after one rank has died.
        Weak,           ///< An exit code or a crash, which may itself have been caused by an exception.
        Outside,        ///< An outside event. It explains all later errors, but not an earlier one.
        Exception,
        Specific,
        Kernel,
    };

    QString name;
    QString kind;
    QString category;               ///< Where the cause lies, as in the JSON output: `memory`.
    std::optional<bool> retryHelps; ///< Whether starting again unchanged is likely to work.
    Tier tier = Exception;
    QString title;  ///< Untranslated.
    QString advice; ///< Untranslated.
    /// A line matches if it contains every part of one of these lists. `^` and `$` anchor a part to the start or end of
    /// the message.
    std::vector<std::vector<std::string>> texts;
    QStringList examples;
};

/// One frame of a Python traceback.
struct CodePlace {
    QString file;
    qint64 line = 0;
    QString function;

    bool operator==(const CodePlace&) const = default;
};

/// The line that best explains why a launch died.
struct Cause {
    const Signature* signature = nullptr; ///< Null if no cause was found.
    QString text;                         ///< With secrets masked, like the excerpt.
    qint64 line = 0;
    std::optional<int> rank;
    std::set<int> ranks;   ///< The ranks that reported this same error.
    std::set<int> fallout; ///< The ranks that reported any error.
    QStringList excerpt;   ///< The last lines of the same rank, up to the error.
    bool isEvaluating = false;
    std::optional<CodePlace> ownFrame; ///< The innermost frame that is in no installed library.
    bool isCaught = false;             ///< The program printed the error itself, so it may have survived it.
    bool isUploading = false;          ///< It arose while results were sent to a hub or a tracker.

    /// True if a later error with that signature explains the failure better than this cause does.
    [[nodiscard]] bool isOutrankedBy(const Signature& later) const;
    bool operator==(const Cause&) const = default;
};

/// The last stands for any other Python exception.
[[nodiscard]] const std::vector<Signature>& signatures();
/// Null if there is none of that name.
[[nodiscard]] const Signature* signatureNamed(const QString& name);

} // namespace tw
