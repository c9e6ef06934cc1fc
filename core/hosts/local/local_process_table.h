#pragma once

#include <QtGlobal>

// Each system has its own class LocalProcessTable, a ProcessTable that is made from the Host that owns it.
#if defined(Q_OS_WIN)
#include "hosts/local/windows/local_process_table.h"
#elif defined(Q_OS_MACOS)
#include "hosts/local/macos/local_process_table.h"
#else
#include "hosts/local/linux/local_process_table.h"
#endif
