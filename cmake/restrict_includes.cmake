# restrict_includes(TARGET PREFIX...) fails the build if a file of the target includes a header of ours whose path
# starts with none of the prefixes. A prefix is a folder, or one header without its `.h`.
# The build runs this same file as a script, which does the checking.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(restrict_includes target)
        get_target_property(sources ${target} SOURCES)
        list(JOIN ARGN "|" allowed)
        set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
        add_custom_command(OUTPUT ${stamp} DEPENDS ${sources} COMMENT "Checking the includes of ${target}" VERBATIM
            COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" "-DALLOWED=${allowed}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
        target_sources(${target} PRIVATE ${stamp})
    endfunction()
    return()
endif()

foreach(source ${SOURCES})
    file(STRINGS ${source} lines REGEX "^#include \"[a-z_]+/")
    list(FILTER lines EXCLUDE REGEX "^#include \"(${ALLOWED})(/|\\.h\")")
    foreach(line ${lines})
        message(SEND_ERROR "error: ${source} may not have ${line}")
    endforeach()
endforeach()
