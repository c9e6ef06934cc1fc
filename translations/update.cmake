# Brings the catalogues in line with the sources. With CHECK it works on copies, and fails if anything is unfinished.
file(REMOVE_RECURSE ${SCRATCH})
set(folder ${ROOT}/translations)
if(CHECK)
    file(COPY ${folder}/trainwatch_en.ts ${folder}/trainwatch_zh_CN.ts DESTINATION ${SCRATCH})
    set(folder ${SCRATCH})
endif()

# Plot titles and labels are data, which lupdate cannot read: hand them to it as source code.
file(READ ${ROOT}/resources/layouts.json layouts)
string(REGEX MATCHALL "\"(title|label)\": \"[^\"]+\"" texts "${layouts}")
list(TRANSFORM texts REPLACE "^\"[a-z]+\": (.+)$" "QT_TRANSLATE_NOOP(\"Layouts\", \\1)\n")
file(WRITE ${SCRATCH}/layouts.cpp ${texts})

set(lupdate ${LUPDATE} -silent -locations none -no-obsolete -disable-heuristic sametext -disable-heuristic similartext
    -I ${ROOT}/core -I ${ROOT}/widgets ${ROOT}/app ${ROOT}/core ${ROOT}/widgets ${SCRATCH}/layouts.cpp)
execute_process(COMMAND ${lupdate} -ts ${folder}/trainwatch_zh_CN.ts COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${lupdate} -pluralonly -ts ${folder}/trainwatch_en.ts COMMAND_ERROR_IS_FATAL ANY)

foreach(language en zh_CN)
    file(READ ${folder}/trainwatch_${language}.ts catalogue)
    string(REGEX MATCHALL "<source>[^<]*</source>[^<]*(<extracomment>[^<]*</extracomment>[^<]*)?<translation( type=\"unfinished\"|></translation)" open "${catalogue}")
    if(CHECK AND open)
        message(FATAL_ERROR "trainwatch_${language}.ts is unfinished. Run ./dev translate, then fill in:\n${open}")
    endif()
endforeach()
