# The compiler that builds for Windows on Linux, and the Qt whose moc and rcc run during that build.
channels:
  - conda-forge
dependencies:
  - gxx_impl_win-64=14
  - qt6-main=6.8
