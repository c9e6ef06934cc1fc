# Gathers both programs in Trainwatch.app, at the top of the build folder. package.sh adds Qt and the other libraries.
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
set(contents ${PROJECT_BINARY_DIR}/Trainwatch.app/Contents)
configure_file(macos/Info.plist ${contents}/Info.plist)
configure_file(macos/zh-Hans.lproj/InfoPlist.strings ${contents}/Resources/zh-Hans.lproj/InfoPlist.strings COPYONLY)
file(MAKE_DIRECTORY ${contents}/MacOS ${contents}/Resources/en.lproj)

set(bundled ${contents}/Resources/Trainwatch.icns)
add_custom_command(OUTPUT ${bundled} DEPENDS ${APP_ID}.svg macos/make_icon.py VERBATIM
    COMMAND python3 macos/make_icon.py ${APP_ID}.svg ${bundled} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
foreach(program trainwatch trainwatch-cli)
    # macOS remembers a file's signature, and kills a program that was overwritten in place.
    add_custom_command(OUTPUT ${contents}/MacOS/${program} DEPENDS ${program} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E rm -f ${contents}/MacOS/${program}
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${program}> ${contents}/MacOS)
    list(APPEND bundled ${contents}/MacOS/${program})
endforeach()
add_custom_target(trainwatch_bundle ALL DEPENDS ${bundled})
