packages:
  - packages/*
  - apps/*

# No dependency needs its install script, and the root's `prepare` is there for installs from a git URL.
ignoreScripts: true
