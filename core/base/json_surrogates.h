#pragma once

#include "base/literals.h"

#include <QRegularExpression>

namespace tw {

/// Python and Qt write half of a surrogate pair as an escape such as `\ud83d`, which RapidJSON refuses.
[[nodiscard]] inline QByteArray withoutLoneSurrogates(std::string_view json) {
    static const QRegularExpression lone(uR"((?:\\\\|\\ud[89ab]..\\ud[c-f]..)(*SKIP)(*FAIL)|\\ud[89a-f]..)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    return fromUtf8(json).replace(lone, u"\uFFFD"_s).toUtf8();
}

} // namespace tw
