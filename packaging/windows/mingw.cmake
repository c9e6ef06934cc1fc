# Builds for 64-bit Windows 10 with the compiler that toolchain.sh installs, which also copies this file beside it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(mingw ${CMAKE_CURRENT_LIST_DIR}/compiler/bin/x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${mingw}-gcc)
set(CMAKE_CXX_COMPILER ${mingw}-g++)
set(CMAKE_RC_COMPILER ${mingw}-windres)
set(CMAKE_C_FLAGS_INIT "-DWINVER=0x0A00 -D_WIN32_WINNT=0x0A00")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(QT_HOST_PATH ${CMAKE_CURRENT_LIST_DIR}/compiler CACHE PATH "The Qt whose moc and rcc run on this machine")
set(CMAKE_AUTORCC_OPTIONS --no-zstd) # That rcc can compress with zstd, which our Qt cannot unpack.

list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR}/qt ${CMAKE_CURRENT_LIST_DIR}/libraries)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_CURRENT_LIST_DIR}/libraries/pkg-config)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
