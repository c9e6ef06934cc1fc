add_compile_definitions(QT_NO_CAST_FROM_ASCII TRAINWATCH_VERSION="${PROJECT_VERSION}" TRAINWATCH_APP_ID="${APP_ID}")

find_sources(cli_sources cli common)
add_executable(trainwatch-cli ${cli_sources})
target_link_libraries(trainwatch-cli PRIVATE trainwatch_engine trainwatch_resources trainwatch_translations)
target_precompile_headers(trainwatch-cli PRIVATE <QCoreApplication> <QDateTime> <QVariant>)

find_sources(gui_sources gui common)
add_executable(trainwatch WIN32 ${gui_sources})
target_link_libraries(trainwatch PRIVATE trainwatch_widgets trainwatch_resources trainwatch_translations)

install(TARGETS trainwatch COMPONENT window)
install(TARGETS trainwatch-cli COMPONENT cli)
