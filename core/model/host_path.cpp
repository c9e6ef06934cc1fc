#include "model/host_path.h"

#include "base/literals.h"
#include "model/host_spec.h"

#include <QRegularExpression>

namespace tw {

HostPath HostPath::parse(const QString& text) {
    // A Ray dashboard is named by its address, which has colons of its own.
    static const QRegularExpression web(uR"(\A(https?://.*?):(/jobs/.*|task:.*)\z)"_s);
    if (const auto match = web.match(text); match.hasMatch())
        return {match.captured(1), match.captured(2)};
    const qsizetype colon = text.indexOf(u':');
    if (colon < 0 || !HostSpec::parse(text.left(colon)) || text.startsWith("task:"_L1))
        return {{}, text};
    return {text.left(colon), text.mid(colon + 1)};
}

QString HostPath::text() const { return host.isEmpty() ? path : QString(host + u':' + path); }

} // namespace tw
