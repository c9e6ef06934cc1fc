# Brings the catalogues in line with the sources. With CHECK it works on copies, and fails if anything is unfinished.
file(REMOVE_RECURSE ${SCRATCH})
set(folder ${ROOT}/translations)
if(CHECK)
    file(COPY ${folder}/trainwatch_en.ts ${folder}/trainwatch_zh_CN.ts DESTINATION ${SCRATCH})
    set(folder ${SCRATCH})
endif()

# Plot titles and the words for failures are data, which lupdate cannot read: hand them to it as source code.
foreach(context Layouts Failures)
    string(TOLOWER ${context} name)
    file(READ ${ROOT}/resources/${name}.json data)
    string(REGEX MATCHALL "\"(title|label|advice)\": \"[^\"]+\"" texts "${data}")
    list(TRANSFORM texts REPLACE "^\"[a-z]+\": (.+)$" "QT_TRANSLATE_NOOP(\"${context}\", \\1)\n")
    file(APPEND ${SCRATCH}/data.cpp ${texts})
endforeach()

# So are the sentences of `tasks --explain`, which are translated only when they are asked for (discovery/reasons.h).
file(GLOB sources ${ROOT}/core/discovery/*.cpp)
foreach(source ${sources})
    file(READ ${source} code)
    string(REGEX MATCHALL "\\.on(Process|Folder|Log)\\([^\"]*\"[^\"]+\"" texts "${code}")
    list(TRANSFORM texts REPLACE "^[^\"]*(\".+\")$" "QT_TRANSLATE_NOOP(\"ReasonText\", \\1)\n")
    file(APPEND ${SCRATCH}/data.cpp ${texts})
endforeach()

# So are the sentences of the trainers' profiles.
file(GLOB profiles ${ROOT}/resources/trainers/*.yaml)
foreach(profile ${profiles})
    file(STRINGS ${profile} texts REGEX " then: \".+\"$")
    list(TRANSFORM texts REPLACE "^.* then: (.+)$" "QT_TRANSLATE_NOOP(\"ResumeNote\", \\1)\n")
    file(APPEND ${SCRATCH}/data.cpp ${texts})
endforeach()

# No guessed translations. Which guesses there are depends on the release of Qt.
execute_process(COMMAND ${LUPDATE} -help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
set(guesses sametext similartext)
if(help MATCHES "similartext\\|number")
    list(APPEND guesses number)
endif()
list(TRANSFORM guesses PREPEND "-disable-heuristic;")
set(lupdate ${LUPDATE} -silent -locations none -no-obsolete ${guesses}
    -I ${ROOT}/core -I ${ROOT}/widgets ${ROOT}/app ${ROOT}/core ${ROOT}/widgets ${SCRATCH}/data.cpp)
execute_process(COMMAND ${lupdate} -ts ${folder}/trainwatch_zh_CN.ts COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${lupdate} -pluralonly -ts ${folder}/trainwatch_en.ts COMMAND_ERROR_IS_FATAL ANY)

foreach(language en zh_CN)
    file(READ ${folder}/trainwatch_${language}.ts catalogue)
    string(REGEX MATCHALL "<source>[^<]*</source>[^<]*(<extracomment>[^<]*</extracomment>[^<]*)?<translation( type=\"unfinished\"|></translation)" open "${catalogue}")
    if(CHECK AND open)
        message(FATAL_ERROR "trainwatch_${language}.ts is unfinished. Run ./dev translate, then fill in:\n${open}")
    endif()
    if(catalogue MATCHES "<translation>[^<]*\\?}")
        message(FATAL_ERROR "trainwatch_${language}.ts holds a guess of lupdate's: ${CMAKE_MATCH_0}")
    endif()
endforeach()

# After an enum with an underlying type, lupdate loses the namespace of the header's next class, which then stays English.
file(GLOB_RECURSE headers ${ROOT}/core/*.h ${ROOT}/widgets/*.h)
foreach(header ${headers})
    file(STRINGS ${header} classes REGEX "^class [A-Za-z]+ .*{")
    foreach(class ${classes})
        string(REGEX REPLACE "^class ([A-Za-z]+) .*" "\\1" name "${class}")
        if(catalogue MATCHES "<name>${name}</name>")
            message(FATAL_ERROR "lupdate lost the namespace of ${name}. Move the enum above it out of ${header}.")
        endif()
    endforeach()
endforeach()
