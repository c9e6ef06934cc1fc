# The Qt whose headers, moc, rcc and lrelease serve the build for macOS on Linux.
channels:
  - conda-forge
dependencies:
  - qt6-main=6.8
  - qt6-charts=6.8
