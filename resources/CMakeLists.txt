# An object library, because a linker drops the self-registering resources of a static one.
add_library(trainwatch_resources OBJECT)
target_link_libraries(trainwatch_resources PRIVATE Qt6::Core)
set_target_properties(trainwatch_resources PROPERTIES AUTOMOC OFF AUTORCC ON UNITY_BUILD OFF)
target_sources(trainwatch_resources PRIVATE resources.qrc)
file(GLOB profiles CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} trainers/*.yaml)
qt_add_resources(trainwatch_resources profiles PREFIX / FILES ${profiles})
