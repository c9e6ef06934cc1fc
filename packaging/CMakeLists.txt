install(FILES ${APP_ID}.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

# A desktop does not always have the prefix on its PATH (~/.local/bin, say), so the installed entry names the program
# in full. That is done at install time because `cmake --install --prefix` can still change it.
install(CODE "
    set(entry_source [[${CMAKE_CURRENT_SOURCE_DIR}/${APP_ID}.desktop]])
    set(entry [[${CMAKE_CURRENT_BINARY_DIR}/${APP_ID}.desktop]])
    set(program [[${CMAKE_INSTALL_BINDIR}/trainwatch]])")
install(CODE [[
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
    cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY "${prefix}")
    file(READ "${entry_source}" text)
    string(REPLACE "Exec=trainwatch" "Exec=\"${program}\"" text "${text}")
    file(WRITE "${entry}" "${text}")]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${APP_ID}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
