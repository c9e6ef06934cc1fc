#include "hosts/linux/signal_handlers.h"

#include "base/literals.h"

#include <QRegularExpression>

namespace tw {

std::optional<bool> handlesPoliteSignal(const Host& host, const ProcessId& id) {
    constexpr int kTermBit = 1 << 14; // SIGTERM is signal 15, and the mask starts at signal 1.
    static const QRegularExpression caught(uR"(\nSigCgt:\s*[0-9a-f]*([0-9a-f]{4})\n)"_s);
    const QByteArray status = host.readRange(u"/proc/%1/status"_s.arg(id.pid), 0, 16 * kKiB).valueOr({});
    const auto match = caught.match(QString::fromLatin1(status));
    return match.hasMatch() ? std::optional((match.captured(1).toInt(nullptr, 16) & kTermBit) != 0) : std::nullopt;
}

} // namespace tw
