#include "bundled_fonts.h"

#include "base/literals.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>

namespace tw::gui {

void addBundledFonts() {
    const QString file = QCoreApplication::applicationDirPath() + "/../share/trainwatch/fonts/wqy-microhei.ttc"_L1;
    if (!QFile::exists(file) || !QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty())
        return;
    QFontDatabase::addApplicationFont(file);
    // A server may have no fontconfig rules, and then nothing else says which face a generic name means.
    QFont::insertSubstitution(QApplication::font().family(), u"WenQuanYi Micro Hei"_s);
    QFont::insertSubstitution(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
                              u"WenQuanYi Micro Hei Mono"_s);
}

} // namespace tw::gui
