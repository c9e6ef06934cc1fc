name: Linux
on: [push, pull_request]
permissions:
  contents: read

# Debian 12 is the system that ./dev knows, and the one that the packages are for.
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      options: --init --privileged # Some tests make namespaces.
    steps:
      - run: apt-get update -qq && apt-get install -qq -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init --privileged # The packages are tried in a clean root.
    steps:
      - run: apt-get update -qq && apt-get install -qq -y git ca-certificates bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev lint-workflows
      - run: ./dev package
      - run: ./dev try-install
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packages
