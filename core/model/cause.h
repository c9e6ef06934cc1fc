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
    Tier tier = Exception;
    QString title;  ///< Untranslated.
    QString advice; ///< Untranslated.
    /// A line matches if it contains every part of one of these lists. `^` and `$` anchor a part to the start or end of
    /// the message.
    std::vector<std::vector<std::string>> texts;
    QStringList examples;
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

    /// True if a later error with that signature explains the failure better than this cause does.
    [[nodiscard]] bool isOutrankedBy(const Signature& later) const;
    bool operator==(const Cause&) const = default;
};

/// The last stands for any other Python exception.
[[nodiscard]] const std::vector<Signature>& signatures();

} // namespace tw
