import { existsSync } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../errors.js";
import { configEntries } from "./config-entries.js";

/** `config.yaml` in the memory folder. It can arrive with a clone, so no setting names a command or a server. */
export interface Config {
  /** The size of the agent's context in tokens, where its transcript does not say. */
  contextWindow: number | undefined;
  /** What the commit guard does when it cannot read the store. */
  guardWhenUnsure: "allow" | "block";
  /** SQLite's, where the file system is not to be trusted with the choice. */
  journalMode: "wal" | "delete" | undefined;
  /** What goes to a server, of that which otherwise stays on this machine. */
  shareWithServer: { user: boolean; conversations: boolean };
}

interface Setting<Value> {
  key: string;
  expects: string;
  read(text: string): Value | undefined;
}

const DEFAULTS: Config = {
  contextWindow: undefined,
  guardWhenUnsure: "block",
  journalMode: undefined,
  shareWithServer: { user: false, conversations: false },
};

const SETTINGS: { [Name in keyof Config]: Setting<Config[Name]> } = {
  contextWindow: {
    key: "context-window",
    expects: "a number of tokens, such as 200000",
    read: (text) => (/^[1-9]\d{0,2}([,_ ]?\d{3})+$/.test(text) ? Number(text.replace(/\D/g, "")) : undefined),
  },
  guardWhenUnsure: {
    key: "guard-when-unsure",
    expects: "allow or block",
    read: (text) => (["allow", "block"] as const).find((mode) => mode === text),
  },
  journalMode: {
    key: "journal-mode",
    expects: "wal or delete",
    read: (text) => (["wal", "delete"] as const).find((mode) => mode === text),
  },
  shareWithServer: {
    key: "share-with-server",
    expects: "user, conversations, both with a comma between them, or nothing",
    read: (text) => {
      const words = text.split(/[\s,]+/).filter((word) => word !== "" && word !== "nothing");
      if (words.some((word) => word !== "user" && word !== "conversations")) return undefined;
      return { user: words.includes("user"), conversations: words.includes("conversations") };
    },
  },
};

export async function readConfig(memoryFolder: string): Promise<Config> {
  const file = join(memoryFolder, "config.yaml");
  if (!existsSync(file)) return DEFAULTS;
  const config = { ...DEFAULTS };
  for (const { key, value, line } of await configEntries(file)) {
    const [name, setting] = Object.entries(SETTINGS).find(([, each]) => each.key === key) ?? [];
    if (name === undefined || setting === undefined) {
      const keys = Object.values(SETTINGS).map((each) => each.key);
      throw new YardmasterError(
        "BAD_FILE",
        `${file}:${line}: There is no setting ${key}.`,
        `The settings are ${keys.join(", ")}.`,
      );
    }
    const read = setting.read(value.toLowerCase());
    if (read === undefined)
      throw new YardmasterError(
        "BAD_FILE",
        `${file}:${line}: ${key} cannot be "${value}".`,
        `Give ${setting.expects}.`,
      );
    Object.assign(config, { [name]: read });
  }
  return config;
}
