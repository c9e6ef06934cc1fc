add_compile_definitions(QT_NO_CAST_FROM_ASCII TRAINWATCH_VERSION="${PROJECT_VERSION}" TRAINWATCH_APP_ID="${APP_ID}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h common/*.cpp common/*.h)
add_executable(trainwatch-cli ${cli_sources})
target_link_libraries(trainwatch-cli PRIVATE trainwatch_engine trainwatch_resources trainwatch_translations)
target_precompile_headers(trainwatch-cli PRIVATE <QCoreApplication> <QDateTime> <QVariant>)

file(GLOB gui_sources CONFIGURE_DEPENDS gui/*.cpp gui/*.h common/*.cpp common/*.h)
add_executable(trainwatch ${gui_sources})
target_link_libraries(trainwatch PRIVATE trainwatch_widgets trainwatch_resources trainwatch_translations)

install(TARGETS trainwatch COMPONENT window)
install(TARGETS trainwatch-cli COMPONENT cli)
