#pragma once

#include "text/literals.h"

#include <QTest>

#include <rapidcheck.h>

#include <functional>

namespace tw::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

bool registerTest(const char* file, const Factory& make) noexcept;
/// Runs the test of the file named by the first argument. The other arguments go to Qt Test.
int runRegistered(int argc, char** argv);
/// Gives the tests a home of their own and fixed seeds. Call it before making the application.
void isolate(const QString& home);

} // namespace tw::test

#define REGISTER_TEST(Class)                                                                                           \
    const bool registered##Class = tw::test::registerTest(__FILE__, [] { return std::make_unique<Class>(); })
