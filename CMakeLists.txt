cmake_minimum_required(VERSION 3.25)
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The first macOS whose std::to_chars() writes doubles")
project(Trainwatch VERSION 0.1.0 DESCRIPTION "A desktop monitor for language-model training" LANGUAGES CXX)

option(TRAINWATCH_TESTS "Build the tests and the benchmark's programs" ON)
option(TRAINWATCH_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # No header that moc reads is generated.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TRAINWATCH_WARNINGS_AS_ERRORS})
set(APP_ID org.trainwatch.Trainwatch)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Charts Svg LinguistTools)
# From version 22 on Protobuf needs Abseil, which only its own CMake package knows. Debian 12's has none.
set(protobuf_MODULE_COMPATIBLE ON CACHE BOOL "Define protobuf_generate_cpp")
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE REQUIRED)
endif()
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(package RapidJSON yaml-0.1 re2 uchardet libzip sqlite3 muparser)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# libcsv describes itself neither to CMake nor to pkg-config.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(libcsv UNKNOWN IMPORTED)
set_target_properties(libcsv PROPERTIES IMPORTED_LOCATION ${CSV_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${CSV_INCLUDE_DIR})

# Qt Charts is deprecated from Qt 6.10 on, and still the only choice on 6.4.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-error=deprecated-declarations)
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
    add_compile_options(-U_UNICODE) # Qt defines it, and muParser would take it as a request for wide strings.
    add_compile_options(-Wa,-mbig-obj) # A batch of files has more sections than a plain object file can hold.
    # GCC 14 raises these wrongly inside std::optional and std::string.
    add_compile_options(-Wno-error=maybe-uninitialized -Wno-error=array-bounds -Wno-error=stringop-overflow)
    add_link_options(LINKER:--stack,8388608) # For each thread, as on Linux. The limits on nesting rely on it.
    set(system_libraries advapi32 ntdll ole32 psapi shell32 user32)
elseif(APPLE)
    add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL) # Xcode 16 hides std::jthread without it.
else()
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    add_link_options(LINKER:--as-needed)
    set(system_libraries Qt6::DBus)
endif()

include(cmake/restrict_includes.cmake)
include(cmake/system_sources.cmake)
enable_testing()
add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(resources)
add_subdirectory(app)
add_subdirectory(translations)
add_subdirectory(packaging)
if(TRAINWATCH_TESTS)
    add_subdirectory(tests)
endif()
