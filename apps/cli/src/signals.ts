/** Turns Ctrl-C and its like into an orderly stop, so that no process, claim or folder is left behind. */
export function stopOnSignals(): AbortSignal {
  const ending = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => ending.abort());
  return ending.signal;
}
