name: Windows
on: [push, pull_request]
permissions:
  contents: read

jobs:
  native:
    runs-on: windows-2022
    timeout-minutes: 90
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
          install: git
          pacboy: >-
            gcc:p cmake:p ninja:p ccache:p pkgconf:p python:p librsvg:p icoutils:p nsis:p
            qt6-base:p qt6-charts:p qt6-svg:p qt6-tools:p qt6-translations:p
            protobuf:p zlib:p rapidjson:p libyaml:p re2:p uchardet:p libzip:p sqlite3:p muparser:p
      - name: Build libcsv, which MSYS2 lacks
        run: |
          git clone --depth 1 https://github.com/rgamble/libcsv build/libcsv
          cd build/libcsv
          gcc -O2 -c libcsv.c
          ar rcs "$MINGW_PREFIX/lib/libcsv.a" libcsv.o
          cp csv.h "$MINGW_PREFIX/include"
          install -D -t "$MINGW_PREFIX/share/licenses/libcsv" COPYING*
      - run: .github/install_rapidcheck.sh "$MINGW_PREFIX"
      - name: Build
        run: |
          cmake --preset default -DTRAINWATCH_WARNINGS_AS_ERRORS=OFF
          cmake --build build
      - run: ctest --preset default
      - name: Package
        if: ${{ !cancelled() }}
        run: >-
          python packaging/windows/make_packages.py build build/packages --libraries "$MINGW_PREFIX/bin"
          --plugins "$MINGW_PREFIX/share/qt6/plugins" --translations "$MINGW_PREFIX/share/qt6/translations"
          --licences "$MINGW_PREFIX/share/licenses"
      - name: Install, and start both programs without MSYS2
        if: ${{ !cancelled() }}
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item build/packages/*-setup.exe) /S -Wait -PassThru
          if ($setup.ExitCode -ne 0) { exit 1 }
          $folder = "$env:LOCALAPPDATA/Programs/Trainwatch"
          Start-Process "$folder/trainwatch.exe" '--demo --screenshot build/packages/demo.png' -Wait
          if (-not (Test-Path build/packages/demo.png)) { exit 1 }
          & "$folder/trainwatch-cli.exe" tasks
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: windows
          path: build/packages

  wine:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    container:
      image: debian:12
      options: --init --privileged # Wine runs in namespaces of its own.
    steps:
      - run: apt-get update -qq && apt-get install -qq -y git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/trainwatch/windows/*
            !~/.cache/trainwatch/windows/sources
          key: toolchain-${{ hashFiles('packaging/cross/*', 'packaging/windows/toolchain.sh', 'packaging/windows/environment.yml', 'tests/windows/requirements.txt') }}
      - run: ./dev windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows-cross-built
          path: build/packages
