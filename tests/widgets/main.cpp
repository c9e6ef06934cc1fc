#include "base/language.h"
#include "support/registry.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    const QTemporaryDir home;
    tw::test::isolate(home.path());
    const QApplication application(argc, argv);
    tw::setLanguage(tw::Language::English);
    return tw::test::runRegistered(argc, argv);
}
