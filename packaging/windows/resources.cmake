# Gives both programs their icon, version and manifest.
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
set(here ${CMAKE_CURRENT_BINARY_DIR})
foreach(size 16 20 24 32 40 48 64 256)
    add_custom_command(OUTPUT icon-${size}.png DEPENDS ${APP_ID}.svg VERBATIM
        COMMAND ${RSVG_CONVERT} -w ${size} -o icon-${size}.png ${CMAKE_CURRENT_SOURCE_DIR}/${APP_ID}.svg)
    list(APPEND icons icon-${size}.png)
endforeach()
add_custom_command(OUTPUT trainwatch.ico DEPENDS ${icons} VERBATIM COMMAND ${ICOTOOL} --create -o trainwatch.ico ${icons})
add_custom_target(trainwatch_icons DEPENDS trainwatch.ico)

# Windows shows the description as the program's name, in Task Manager and above a notification.
foreach(program trainwatch trainwatch-cli)
    configure_file(windows/program.rc ${program}.rc @ONLY)
    target_sources(${program} PRIVATE ${here}/${program}.rc)
    set_source_files_properties(${here}/${program}.rc TARGET_DIRECTORY ${program}
        PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows/program.manifest)
    add_dependencies(${program} trainwatch_icons)
endforeach()
