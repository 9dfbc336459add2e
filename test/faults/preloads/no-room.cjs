// Cuts short, as a full disk would, each write to a file whose path matches NO_ROOM_FOR.
const fs = require("node:fs");
const { writeFileSync } = fs;
fs.writeFileSync = (file, content, options) => {
  if (!new RegExp(process.env.NO_ROOM_FOR).test(file)) return writeFileSync(file, content, options);
  writeFileSync(file, content.slice(0, 1), options);
  throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", syscall: "write" });
};
require("node:module").syncBuiltinESMExports();
