protobuf_generate_cpp(wire_sources wire_headers formats/events/event.proto)
add_library(trainwatch_wire STATIC ${wire_sources})
target_include_directories(trainwatch_wire SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(trainwatch_wire PUBLIC protobuf::libprotobuf-lite)
set_target_properties(trainwatch_wire PROPERTIES AUTOMOC OFF UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)

include(layers.cmake)
add_layer(base)
add_layer(model     USES base)
add_layer(platform  USES base)
add_layer(hosts     USES model platform)
add_layer(formats   USES model)
add_layer(trainers  USES model)
add_layer(analysis  USES model)
add_layer(discovery USES hosts formats trainers analysis)
add_layer(runs      USES discovery)
add_layer(engine    USES runs)

# All layers share one precompiled header, so they must be compiled with the same flags.
target_link_libraries(trainwatch_base PUBLIC Qt6::Core Qt6::Network Threads::Threads ${system_libraries}
    trainwatch_wire ZLIB::ZLIB PkgConfig::RapidJSON PkgConfig::yaml-0.1 PkgConfig::re2 PkgConfig::uchardet libcsv
    PkgConfig::libzip PkgConfig::sqlite3 PkgConfig::muparser)
# Linked as objects: from an archive the linker would drop the rules, which register themselves and which no file names.
target_link_libraries(trainwatch_analysis INTERFACE $<TARGET_OBJECTS:trainwatch_analysis>)
set_target_properties(trainwatch_engine PROPERTIES AUTOMOC ON)
