#include "model/plot.h"

#include "base/literals.h"

#include <QCoreApplication>

namespace tw {

QString layoutText(const QString& untranslated) {
    return QCoreApplication::translate("Layouts", untranslated.toUtf8().constData());
}

QString Plot::displayTitle() const {
    const auto shown = [this](const QString& text) {
        return ownId.isEmpty() && !isTitleATag ? layoutText(text) : text;
    };
    return subtitle.isEmpty() ? shown(title) : QString(shown(title) + u" · "_s + shown(subtitle));
}

} // namespace tw
