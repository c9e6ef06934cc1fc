set(catalogues ${CMAKE_CURRENT_SOURCE_DIR}/trainwatch_en.ts ${CMAKE_CURRENT_SOURCE_DIR}/trainwatch_zh_CN.ts)
qt_add_translation(compiled ${catalogues} OPTIONS -silent)
configure_file(translations.qrc translations.qrc COPYONLY)
qt_add_resources(embedded ${CMAKE_CURRENT_BINARY_DIR}/translations.qrc)
add_library(trainwatch_translations OBJECT ${embedded} ${compiled})
target_link_libraries(trainwatch_translations PRIVATE Qt6::Core)
set_target_properties(trainwatch_translations PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)

set(update_command ${CMAKE_COMMAND} -DLUPDATE=$<TARGET_FILE:Qt6::lupdate> -DROOT=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch)
add_custom_target(trainwatch_update_translations COMMAND ${update_command} -P ${CMAKE_CURRENT_SOURCE_DIR}/update.cmake VERBATIM)
if(TRAINWATCH_TESTS AND LINUX) # The sources of every system are read, so one check is enough.
    add_test(NAME translations_are_complete COMMAND ${update_command} -DCHECK=ON -P ${CMAKE_CURRENT_SOURCE_DIR}/update.cmake)
endif()
