#pragma once

#include "base/literals.h"
#include "support/system.h"

#include <QTest>

#include <rapidcheck.h>

#include <functional>

namespace tw::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

bool registerTest(const char* file, const Factory& make) noexcept;
/// Runs the test of the file named by the first argument. The other arguments go to Qt Test.
int runRegistered(int argc, char** argv);
/// Gives the tests their own configuration folders and fixed seeds. Call it before creating the application.
void isolate(const QString& home);

} // namespace tw::test

// Qt's default timeout is 5 s, which a busy machine can need just to start a program. A longer timeout does not slow
// down a passing test.
#undef QTRY_VERIFY
#undef QTRY_VERIFY2
#undef QTRY_COMPARE
#define QTRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30'000)
#define QTRY_VERIFY2(condition, message) QTRY_VERIFY2_WITH_TIMEOUT(condition, message, 30'000)
#define QTRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30'000)

#define REGISTER_TEST(Class)                                                                                           \
    const bool registered##Class = tw::test::registerTest(__FILE__, [] { return std::make_unique<Class>(); })
