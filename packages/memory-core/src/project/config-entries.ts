import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ConfigEntry } from "@yardmaster/formats";
import { LOCAL_FOLDER } from "./memory-folder.js";

interface Remembered {
  bytes: string;
  entries: ConfigEntry[];
}

/**
 * The entries of `config.yaml`. Every command needs them, and the YAML library takes a fifth of a command's
 * time to load, so they are kept with the bytes that they came from. Failing to keep them costs only time.
 */
export async function configEntries(file: string): Promise<ConfigEntry[]> {
  const note = join(dirname(file), LOCAL_FOLDER, "config-entries.json");
  const bytesNow = (): string => readFileSync(file, "base64");
  try {
    const { bytes, entries }: Remembered = JSON.parse(readFileSync(note, "utf8"));
    if (bytes === bytesNow()) return entries;
  } catch {}

  const [{ readConfigFile }, { readSource }] = await Promise.all([
    import("@yardmaster/formats"),
    import("../transfer/source-file.js"),
  ]);
  const read = await readSource(
    file,
    (): Remembered => ({ bytes: bytesNow(), entries: readConfigFile(file) }),
  );
  try {
    // Made anew, so that a link which came with a clone is not followed.
    rmSync(note, { force: true });
    if (read.bytes === bytesNow()) writeFileSync(note, JSON.stringify(read), { mode: 0o600, flag: "wx" });
  } catch {}
  return read.entries;
}
