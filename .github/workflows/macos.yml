name: macOS
on: [push, pull_request]
permissions:
  contents: read

jobs:
  native:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install cmake ninja ccache pkgconf librsvg qtbase qtcharts qtsvg qttools qttranslations
          protobuf rapidjson libyaml re2 uchardet libcsv libzip sqlite muparser
      - run: .github/install_rapidcheck.sh "$(brew --prefix)"
      - name: Build
        run: |
          PKG_CONFIG_PATH="$(brew --prefix sqlite)/lib/pkgconfig" \
            cmake --preset default -DCMAKE_PREFIX_PATH="$(brew --prefix)" -DTRAINWATCH_WARNINGS_AS_ERRORS=OFF
          cmake --build build
      - run: ctest --preset default
      - run: packaging/macos/package.sh build build/packages
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: macos
          path: build/packages
