#include "diagnostics.h"

#include "base/encoding.h"
#include "base/secrets.h"

#include <QLoggingCategory>
#include <QTime>

namespace tw {

void setUpDiagnostics(bool isVerbose) {
    static const QtMessageHandler printOthers =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            const QLatin1StringView category(context.category);
            if (!category.startsWith("trainwatch."_L1)) {
                printOthers(type, context, text);
                return;
            }
            const QString time = QTime::currentTime().toString(Qt::ISODateWithMs);
            const QString line = u"%1 %2: %3\n"_s.arg(time, category, withoutControls(maskSecrets(text)));
            std::fputs(line.toUtf8().constData(), stderr);
        });
    if (isVerbose)
        QLoggingCategory::setFilterRules(u"trainwatch.*=true"_s);
}

} // namespace tw
