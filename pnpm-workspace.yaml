packages:
  - packages/*
  - apps/*

# Both ship their binaries inside the package; their install scripts only check for them.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
