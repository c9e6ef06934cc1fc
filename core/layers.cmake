set(most_layers 6)

# add_layer(FOLDER [USES FOLDER...]) makes the library trainwatch_FOLDER from a folder of core.
# Its files may include only their own folder, the folders that it uses, and the folders that those use.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES")
    set(target trainwatch_${folder})
    find_sources(sources ${folder})
    add_library(${target} STATIC ${sources})
    # Never the repository's root: that would let core include widgets.
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII ZLIB_CONST TRAINWATCH_APP_ID="${APP_ID}")

    set(visible ${folder})
    set(depth 1)
    foreach(used ${layer_USES})
        target_link_libraries(${target} PUBLIC trainwatch_${used})
        get_target_property(used_visible trainwatch_${used} VISIBLE_FOLDERS)
        get_target_property(used_depth trainwatch_${used} LAYER_DEPTH)
        list(APPEND visible ${used_visible})
        if(used_depth GREATER_EQUAL depth)
            math(EXPR depth "${used_depth} + 1")
        endif()
    endforeach()
    if(depth GREATER most_layers)
        message(FATAL_ERROR "core/${folder} would be layer ${depth}. The most is ${most_layers}.")
    endif()
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${target} PROPERTIES VISIBLE_FOLDERS "${visible}" LAYER_DEPTH ${depth} AUTOMOC OFF)
    restrict_includes(${target} ${visible})

    if(layer_USES)
        target_precompile_headers(${target} REUSE_FROM trainwatch_base)
    else()
        target_precompile_headers(${target} PRIVATE <QCoreApplication> <QDateTime> <QDir> <QRegularExpression> <QSet>
            <QVariant> <algorithm> <deque> <future> <map> <set> <span>)
    endif()
    set_property(GLOBAL APPEND PROPERTY TRAINWATCH_LAYERS ${target})
endfunction()
