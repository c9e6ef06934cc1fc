# The components, window and cli, become one Debian package each.
set(share ${CMAKE_INSTALL_DATADIR})
set(here ${CMAKE_CURRENT_BINARY_DIR})

function(install_help program component)
    configure_file(man/${program}.1 man/${program}.1 @ONLY)
    add_custom_command(OUTPUT man/${program}.1.gz DEPENDS ${here}/man/${program}.1
        COMMAND gzip -9nkf man/${program}.1 VERBATIM)
    add_custom_target(${program}_manual DEPENDS man/${program}.1.gz)
    add_dependencies(${program} ${program}_manual)
    install(FILES ${here}/man/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
    install(FILES completion/${program}.bash RENAME ${program}
        DESTINATION ${share}/bash-completion/completions COMPONENT ${component})
    install(FILES completion/${program}.zsh RENAME _${program}
        DESTINATION ${share}/zsh/site-functions COMPONENT ${component})
endfunction()
install_help(trainwatch window)
install_help(trainwatch-cli cli)
if(TRAINWATCH_TESTS)
    add_test(NAME manuals_are_current COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/make_manuals.py --check
        $<TARGET_FILE:trainwatch> $<TARGET_FILE:trainwatch-cli>)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${share}/doc/trainwatch COMPONENT cli)

install(FILES ${APP_ID}.metainfo.xml DESTINATION ${share}/metainfo COMPONENT window)
install(FILES ${APP_ID}.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT window)
find_program(RSVG_CONVERT rsvg-convert DOC "Draws the icon for desktops that cannot read SVG")
if(RSVG_CONVERT)
    foreach(size 48 64 128 256)
        add_custom_command(OUTPUT icon-${size}.png DEPENDS ${APP_ID}.svg VERBATIM
            COMMAND ${RSVG_CONVERT} -w ${size} -o icon-${size}.png ${CMAKE_CURRENT_SOURCE_DIR}/${APP_ID}.svg)
        list(APPEND icons icon-${size}.png)
        install(FILES ${here}/icon-${size}.png RENAME ${APP_ID}.png
            DESTINATION ${share}/icons/hicolor/${size}x${size}/apps COMPONENT window)
    endforeach()
    add_custom_target(trainwatch_icons DEPENDS ${icons})
    add_dependencies(trainwatch trainwatch_icons)
endif()

# A desktop does not always have the prefix on its PATH (~/.local/bin, say), so the installed entry names the program
# in full. That is done at install time because `cmake --install --prefix` can still change it.
install(CODE "
    set(entry_source [[${CMAKE_CURRENT_SOURCE_DIR}/${APP_ID}.desktop]])
    set(entry [[${here}/${APP_ID}.desktop]])
    set(program [[${CMAKE_INSTALL_BINDIR}/trainwatch]])" COMPONENT window)
install(CODE [[
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
    cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY "${prefix}")
    file(READ "${entry_source}" text)
    if(NOT program STREQUAL "/usr/bin/trainwatch")
        string(REPLACE "Exec=trainwatch" "Exec=\"${program}\"" text "${text}")
    endif()
    file(WRITE "${entry}" "${text}")]] COMPONENT window)
install(FILES ${here}/${APP_ID}.desktop DESTINATION ${share}/applications COMPONENT window)

include(debian/packages.cmake)
