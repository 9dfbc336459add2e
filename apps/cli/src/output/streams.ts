import { fstatSync, statSync, writeSync } from "node:fs";
import { systemCode } from "@yardmaster/memory-core/app-support";

// Output goes straight to the file descriptor: setting up `process.stdout` takes a tenth of a command's time.

export const STDOUT = 1;
export const STDERR = 2;
export type Stream = typeof STDOUT | typeof STDERR;

/** A pipe that Node made is a socket, which is reset if closed with output unread. Windows may say EOF. */
const READER_HAS_GONE = ["EPIPE", "EIO", "ECONNRESET", "EOF"];

/** Returns false if the reader has gone, as `head` or a closed terminal does. */
export function write(stream: Stream, text: string): boolean {
  // A Windows console needs Node's own stream to show anything but ASCII.
  if (process.platform === "win32" && isTerminal(stream))
    return (stream === STDOUT ? process.stdout : process.stderr).write(text) || true;
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(stream, bytes, sent);
    } catch (error) {
      if (READER_HAS_GONE.includes(systemCode(error) ?? "")) return false;
      if (systemCode(error) !== "EAGAIN") throw error;
      // The pipe is full and was set not to block, so give a slow reader a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}

export function isTerminal(stream: Stream): boolean {
  const ask = (): boolean => process.getBuiltinModule("node:tty").isatty(stream);
  if (process.platform === "win32") return ask();
  const found = fstatSync(stream);
  // Asking properly loads Node's sockets and streams, so the usual cases are ruled out first.
  const mayBe =
    found.isCharacterDevice() && found.rdev !== statSync("/dev/null", { throwIfNoEntry: false })?.rdev;
  return mayBe && ask();
}
