# What builds the archive: the newest Qt 6 that has Qt Charts, and a compiler whose programs run on glibc 2.28.
# conda-forge has no libcsv, so ./dev takes Debian's static one.
channels:
  - conda-forge
dependencies:
  - sysroot_linux-64=2.28
  - gxx_linux-64
  - pkgconf
  - patchelf
  - qt6-main
  - qt6-charts
  - libgl-devel
  - libprotobuf
  - re2
  - uchardet
  - libzip
  - muparser
  - libsqlite
  - rapidjson
  - yaml
  - zlib
  - rapidcheck
  - freetype # for the licence of libfreetype6, which comes without one
