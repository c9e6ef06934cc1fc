#include "model/host_path.h"

#include "base/paths.h"
#include "model/host_spec.h"

#include <QRegularExpression>

namespace tw {

HostPath HostPath::parse(const QString& text, PathSyntax localSyntax) {
    // A Ray dashboard is named by its address, which has colons of its own.
    static const QRegularExpression web(uR"(\A(https?://.*?):(/jobs/.*|task:.*)\z)"_s);
    if (const auto match = web.match(text); match.hasMatch())
        return {match.captured(1), match.captured(2)};
    const qsizetype colon = text.indexOf(u':');
    const bool isWindows = localSyntax == PathSyntax::Windows;
    if (colon < 0 || (isWindows && colon == 1 && isAbsolute(text.left(2) + u'/')) ||
        !HostSpec::parse(text.left(colon)) || text.startsWith("task:"_L1))
        return {{}, isWindows ? QString(text).replace(u'\\', u'/') : text};
    return {text.left(colon), text.mid(colon + 1)};
}

QString HostPath::text() const { return host.isEmpty() ? path : QString(host + u':' + path); }

} // namespace tw
