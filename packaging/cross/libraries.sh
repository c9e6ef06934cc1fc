# shellcheck shell=bash
# Builds the libraries other than Qt, as static ones, with $toolchain/toolchain.cmake. Source steps.sh first.
: "${toolchain:?}" "${optimisation:=-O2}"
libraries=$toolchain/libraries

# compile TARGET [OPTIONS]: builds that CMake target of the source in the current folder, and keeps its library.
compile() {
    cmake -B ../build -G Ninja --toolchain "$toolchain/toolchain.cmake" -DCMAKE_PREFIX_PATH="$libraries" \
        -DCMAKE_INSTALL_PREFIX="$libraries" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="$optimisation -DNDEBUG" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build ../build --parallel "$(nproc)" --target "$1"
    find ../build -name 'lib*.a' -not -path '*/CMakeFiles/*' -exec cp {} "$libraries/lib" \;
}

# compile_file NAME FILE [DEFINITIONS]: the same for a library that is one C file and has no CMake project.
compile_file() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' "project($1 C)" "add_library($1 $2)" \
        "target_compile_definitions($1 PRIVATE ${*:3})" >CMakeLists.txt
    compile "$1"
}

# describe NAME LINKER_FLAGS [COMPILER_FLAGS]: tells pkg-config of a library, with what its static form needs.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: 0" "Libs: -L$libraries/lib $2" \
        "Cflags: -I$libraries/include ${3:-}" >"$libraries/pkg-config/$1.pc"
}

zlib() {
    unpack zlib trixie
    compile_file z "$(echo ./*.c)" HAVE_UNISTD_H
    cp zlib.h zconf.h "$libraries/include"
}

# The release must be that of this machine's protoc, which writes the code that is linked with it.
protobuf() {
    unpack protobuf bookworm
    compile libprotobuf-lite -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_BUILD_PROTOC_BINARIES=OFF -Dprotobuf_WITH_ZLIB=OFF
    (cd src && find google \( -name '*.h' -o -name '*.inc' \) -exec cp --parents {} "$libraries/include" \;)
}

# Later releases need Abseil.
re2() {
    unpack re2 bookworm
    # Debian leaves out the tables that are generated. Its own Python has the module that this needs.
    PATH=/usr/bin:$PATH make REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
    compile re2 -DRE2_BUILD_TESTING=OFF -DCMAKE_CXX_STANDARD=17
    cp --parents re2/{re2,set,filtered_re2,stringpiece}.h "$libraries/include"
    describe re2 -lre2
}

rapidjson() {
    unpack rapidjson trixie
    cp -r include/rapidjson "$libraries/include"
    describe RapidJSON ""
}

libyaml() {
    unpack libyaml trixie
    compile yaml
    cp include/yaml.h "$libraries/include"
    describe yaml-0.1 -lyaml -DYAML_DECLARE_STATIC
}

uchardet() {
    unpack uchardet trixie
    compile libuchardet -DBUILD_BINARY=OFF -DCHECK_SSE2=OFF
    cp src/uchardet.h "$libraries/include"
    describe uchardet -luchardet
}

libcsv() {
    unpack libcsv trixie
    compile_file csv libcsv.c
    cp csv.h "$libraries/include"
}

libzip() {
    unpack libzip trixie
    compile zip -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF \
        -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF
    cp lib/zip.h ../build/zipconf.h "$libraries/include"
    describe libzip "-lzip -lz" -DZIP_STATIC
}

sqlite() {
    unpack sqlite3 trixie
    ./configure --disable-tcl
    make sqlite3.c
    compile_file sqlite3 sqlite3.c SQLITE_OMIT_LOAD_EXTENSION
    cp sqlite3.h "$libraries/include"
    describe sqlite3 -lsqlite3
}

muparser() {
    unpack muparser trixie
    compile muparser -DENABLE_SAMPLES=OFF -DENABLE_OPENMP=OFF
    cp include/*.h "$libraries/include"
    describe muparser -lmuparser -DMUPARSER_STATIC
}

# Only the tests use it.
rapidcheck() {
    unpack rapidcheck trixie
    compile install -DCMAKE_CXX_FLAGS_RELEASE=-O0
}

build_libraries() {
    mkdir -p "$libraries"/{include,lib,pkg-config}
    local library
    for library in zlib protobuf re2 rapidjson libyaml uchardet libcsv libzip sqlite muparser; do
        step $library
    done
    ln -sf libprotobuf-lite.a "$libraries/lib/libprotobuf.a" # CMake looks for the full library, which nothing links.
}
