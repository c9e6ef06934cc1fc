#include "model/plot.h"

#include "base/literals.h"

#include <QCoreApplication>

namespace tw {

QString layoutText(const QString& untranslated) {
    return QCoreApplication::translate("Layouts", untranslated.toUtf8().constData());
}

QString Plot::displayTitle() const {
    if (isTitleATag)
        return title;
    return subtitle.isEmpty() ? layoutText(title) : QString(layoutText(title) + u" · "_s + layoutText(subtitle));
}

} // namespace tw
