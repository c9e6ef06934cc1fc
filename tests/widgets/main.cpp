#include "base/language.h"
#include "support/registry.h"

#include <QApplication>
#include <QFontDatabase>
#include <QTemporaryDir>

namespace {

/// On Windows, Qt's offscreen platform knows no fonts. Wine has none of its own, so those of Linux stand in.
void addFontsOfWindows() {
    const QString windows = qEnvironmentVariable("SystemRoot") + "/Fonts/";
    const QString wine = "Z:/usr/share/fonts/";
    for (const char* file : {"segoeui.ttf", "segoeuib.ttf", "consola.ttf", "msyh.ttc"})
        QFontDatabase::addApplicationFont(windows + file);
    for (const char* file : {"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf",
                             "truetype/dejavu/DejaVuSansMono.ttf", "opentype/noto/NotoSansCJK-Regular.ttc"})
        QFontDatabase::addApplicationFont(wine + file);
    QFont::insertSubstitution("Consolas", "DejaVu Sans Mono");
    QApplication::setFont(QFont(QFontDatabase::hasFamily("Segoe UI") ? "Segoe UI" : "DejaVu Sans", 9));
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir home;
    tw::test::isolate(home.path());
    const QApplication application(argc, argv);
    if (tw::test::kIsWindows)
        addFontsOfWindows();
    tw::setLanguage(tw::Language::English);
    return tw::test::runRegistered(argc, argv);
}
