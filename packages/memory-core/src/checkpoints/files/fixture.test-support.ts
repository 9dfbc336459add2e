import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import {
  openSnapshots,
  type RestoreOutcome,
  type RestoreRequest,
  type Snapshot,
  type Snapshots,
  type SnapshotsOptions,
} from "./index.js";

/** A workspace, a memory folder and a home, all temporary. */
export class Fixture {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "yd-snapshots-")));
  readonly home = join(this.root, "home");
  readonly workspace = join(this.root, "work");
  readonly store = join(this.root, "memory/.yardmaster/snapshots.git");
  readonly options: SnapshotsOptions = {
    workspace: this.workspace,
    workspaceId: "main",
    memoryFolder: join(this.root, "memory"),
    ownFiles: [],
    home: this.home,
    env: { PATH: process.env.PATH, HOME: this.home },
  };
  snapshots: Snapshots;

  constructor(files: Record<string, string | Buffer> = {}) {
    onTestFinished(() => fs.rmSync(this.root, { recursive: true, force: true }));
    fs.mkdirSync(this.home);
    fs.mkdirSync(this.workspace);
    this.write(files);
    this.snapshots = this.open();
  }

  open(overrides: Partial<SnapshotsOptions> = {}): Snapshots {
    return openSnapshots({ ...this.options, ...overrides });
  }

  path(name: string): string {
    return join(this.workspace, name);
  }

  write(files: Record<string, string | Buffer>): void {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), "utf8");
  }

  remove(...names: string[]): void {
    for (const name of names) fs.rmSync(this.path(name), { recursive: true });
  }

  git(...args: string[]): string {
    const identity = ["-c", "user.name=agent-a", "-c", "user.email=agent-a@example.com"];
    const options = { cwd: this.workspace, env: this.options.env, stdio: "pipe", encoding: "utf8" } as const;
    return execFileSync("git", [...identity, ...args], options).trim();
  }

  commitAll(folder = "."): void {
    this.git("-C", folder, "init", "--initial-branch=main");
    this.git("-C", folder, "add", "-A");
    this.git("-C", folder, "commit", "--allow-empty", "-m", "files");
  }

  /** The paths that a snapshot holds, as git itself reads them from the store. */
  saved({ tree }: Snapshot, store = this.store): string[] {
    const listing = this.git(`--git-dir=${store}`, "ls-tree", "-rz", "--name-only", `${tree}:files`);
    return listing.split("\0").filter(Boolean);
  }

  async restore(target: Snapshot, request: Partial<RestoreRequest> = {}): Promise<RestoreOutcome> {
    const present = request.present ?? (await this.snapshots.capture());
    return this.snapshots.applyRestore(await this.snapshots.planRestore({ present, target, ...request }));
  }

  /** Every entry under a folder, with its mode and its bytes. */
  state(folder = this.workspace): Record<string, string> {
    const entries: Record<string, string> = {};
    const visit = (relative: string): void => {
      const path = Buffer.concat([Buffer.from(folder), Buffer.from(relative, "latin1")]);
      const stats = fs.lstatSync(path);
      const content = stats.isFile() ? fs.readFileSync(path, "latin1") : "";
      entries[relative] = stats.isSymbolicLink()
        ? `-> ${fs.readlinkSync(path, "latin1")}`
        : `${stats.mode.toString(8)} ${content}`;
      if (stats.isDirectory())
        for (const name of fs.readdirSync(path, "latin1")) visit(`${relative}/${name}`);
    };
    visit("");
    return entries;
  }
}

/** Waits until files written so far are old enough for the next capture to trust their timestamps. */
export function settle(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 80));
}
