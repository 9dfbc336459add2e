// Kills this process just before it renames a file under KILL_UNDER for the KILL_AT-th time.
const fs = require("node:fs");
const { renameSync } = fs;
let steps = 0;
fs.renameSync = (from, to) => {
  if (String(to).startsWith(process.env.KILL_UNDER) && ++steps === Number(process.env.KILL_AT))
    process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};
require("node:module").syncBuiltinESMExports();
