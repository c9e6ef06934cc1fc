#pragma once

#include <QtGlobal>

// What the stand-in job does differently on each system. Both headers have the same functions.
#ifdef Q_OS_WIN
#include "support/windows/standin_system.h"
#else
#include "support/posix/standin_system.h"
#endif
