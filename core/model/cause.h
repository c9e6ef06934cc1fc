#pragma once

#include <QStringList>

#include <optional>
#include <set>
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

/// The line that best explains why a launch died.
struct Cause {
    const Signature* signature = nullptr; ///< Null if there is none.
    QString text;                         ///< With secrets masked, like the excerpt.
    qint64 line = 0;
    std::optional<int> rank;
    std::set<int> ranks;   ///< All that reported the same.
    std::set<int> fallout; ///< All that reported anything.
    QStringList excerpt;   ///< Its rank's lines up to it.
    bool isEvaluating = false;

    /// True if an error of that kind, coming later, explains the death better.
    [[nodiscard]] bool yieldsTo(const Signature& later) const;
    bool operator==(const Cause&) const = default;
};

/// The last stands for any other Python exception.
[[nodiscard]] const std::vector<Signature>& signatures();

} // namespace tw
