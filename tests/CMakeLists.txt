find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

include_directories(${CMAKE_CURRENT_SOURCE_DIR})

if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # The benchmark measures through /proc.
    add_executable(make_load bench/make_load.cpp)
    target_link_libraries(make_load PRIVATE trainwatch_engine)
    foreach(probe probe chart_probe)
        add_executable(${probe} bench/${probe}.cpp)
        target_link_libraries(${probe} PRIVATE trainwatch_widgets trainwatch_resources trainwatch_translations)
    endforeach()
    set(bench_programs make_load probe chart_probe)
endif()
add_executable(fake_tool support/fake_tool.cpp)
target_link_libraries(fake_tool PRIVATE Qt6::Core)
add_executable(standin support/standin.cpp support/standin_script.cpp)
target_link_libraries(standin PRIVATE trainwatch_engine)
# In a folder of its own, for LD_LIBRARY_PATH.
add_library(fake_nvml MODULE support/fake_nvml.cpp)
target_link_libraries(fake_nvml PRIVATE Qt6::Core)
set_target_properties(fake_nvml PROPERTIES
    OUTPUT_NAME nvidia-ml SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fake_nvml)

find_sources(system_support support/posix support/windows)
set_source_files_properties(${system_support} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Or macros of the system leak.
add_library(trainwatch_test_support STATIC support/registry.cpp support/sandbox.cpp support/job.cpp
    support/sshd.cpp support/cluster.cpp support/training.cpp ${system_support})
target_include_directories(trainwatch_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(trainwatch_test_support PUBLIC trainwatch_engine Qt6::Test rapidcheck PRIVATE ZLIB::ZLIB)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(drive Z:) # Where Wine shows this machine's files.
endif()
target_compile_definitions(trainwatch_test_support PUBLIC
    TEST_DATA="${drive}${CMAKE_CURRENT_SOURCE_DIR}/data" TEST_PROGRAMS="${drive}${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" PRIVATE ZLIB_CONST)
add_dependencies(trainwatch_test_support standin fake_nvml fake_tool)

set(test_properties TIMEOUT 300)
if(CMAKE_CROSSCOMPILING) # Under Wine, Trainwatch waits for each new file to lie still before it reads it.
    set(test_properties TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=20 max_success=10 max_size=20")
endif()

# One program a folder, to link little; one test a file, named after it.
function(add_test_program folder)
    find_sources(sources ${folder})
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE trainwatch_test_support trainwatch_resources trainwatch_translations ${ARGN})
    target_precompile_headers(${folder}_tests PRIVATE <QTest> <QDir> <QProcess> <rapidcheck.h>)
    target_compile_options(${folder}_tests PRIVATE -O0) # Optimising the tests takes longer than running them.
    add_dependencies(${folder}_tests trainwatch trainwatch-cli)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${name} PROPERTIES ${test_properties})
    endforeach()
endfunction()

add_library(trainwatch_fuzz_targets STATIC fuzz/targets.cpp fuzz/run_targets.cpp fuzz/host_targets.cpp
    fuzz/database_target.cpp fuzz/logger_targets.cpp fuzz/printed_target.cpp fuzz/pickle_target.cpp
    fuzz/pane_target.cpp fuzz/media_target.cpp fuzz/stacks_target.cpp)
target_link_libraries(trainwatch_fuzz_targets PUBLIC trainwatch_engine)
add_library(fuzz_entry OBJECT fuzz/main.cpp) # Apart, so that every build compiles it and the lint reads it.
target_link_libraries(fuzz_entry PUBLIC trainwatch_fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_entry trainwatch_resources trainwatch_translations -fsanitize=fuzzer)
endif()

add_test_program(core trainwatch_fuzz_targets)
add_test_program(widgets trainwatch_widgets Qt6::Svg)

# What clang-tidy needs to exist before it can read the sources.
add_custom_target(trainwatch_generated)
set(linted trainwatch_engine trainwatch_widgets trainwatch trainwatch-cli ${bench_programs} standin fake_nvml fake_tool
    trainwatch_test_support trainwatch_fuzz_targets fuzz_entry core_tests widgets_tests)
list(TRANSFORM linted APPEND _autogen)
add_dependencies(trainwatch_generated trainwatch_wire ${linted})
