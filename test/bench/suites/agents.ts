import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { builtCommand } from "../../support/built.js";
import type { Bench, Suite, Yard } from "../bench.js";
import { prose, withEntries } from "../entries.js";
import { interleaved } from "../measure.js";
import { installPeer } from "../peers/install.js";
import { milliseconds, table, thousands, times } from "../report.js";
import { seededRandom } from "../shapes.js";

const ENTRIES = 10_000;
const PEER = { name: "@modelcontextprotocol/server-memory", version: "2026.8.31" };

type Call = (name: string, input: Record<string, unknown>) => Promise<void>;

export async function mcpClient(
  { cwd, env }: Yard,
  args: string[],
): Promise<{ call: Call; close(): Promise<void> }> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd,
      env: env as Record<string, string>,
      stderr: "ignore",
    }),
  );
  const call: Call = async (name, input) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
  };
  return { call, close: () => client.close() };
}

/** The peer gets the same texts as ours. */
function peerServer(bench: Bench, scratch: string): ReturnType<typeof mcpClient> {
  const yard = bench.yard();
  const random = seededRandom(ENTRIES);
  const entity = (_: unknown, n: number): string =>
    JSON.stringify({
      type: "entity",
      name: `topic-${n}`,
      entityType: "project",
      observations: [prose(random, 80)],
    });
  const file = join(yard.cwd, "memory.jsonl");
  writeFileSync(file, Array.from({ length: ENTRIES }, entity).join("\n"));
  return mcpClient({ ...yard, env: { ...yard.env, MEMORY_FILE_PATH: file } }, [
    join(installPeer(scratch, PEER.name, PEER.version), "dist/index.js"),
  ]);
}

async function mcpCalls(bench: Bench): Promise<void> {
  const ours = await mcpClient(withEntries(bench.yard(), ENTRIES), [builtCommand("yd"), "mcp"]);
  const peer = bench.options.peers === undefined ? undefined : await peerServer(bench, bench.options.peers);
  const query = (round: number): string => prose(seededRandom(7919 * (round + 1)), 3);
  const [write = 0, search = 0, peerWrite = 0, peerSearch = 0] = await interleaved(
    bench.options.rounds,
    [
      (round) => ours.call("knowledge", { action: "set", topic: `fresh-${round}`, text: "A first fact." }),
      (round) => ours.call("search", { query: query(round) }),
      (round) =>
        peer?.call("create_entities", {
          entities: [{ name: `fresh-${round}`, entityType: "project", observations: ["A first fact."] }],
        }),
      (round) => peer?.call("search_nodes", { query: query(round) }),
    ],
    5,
  );
  await Promise.all([ours.close(), peer?.close()]);
  const row = (name: string, ms: number, peerMs: number): string[] => [
    name,
    milliseconds(ms),
    ...(peer ? [milliseconds(peerMs), times(peerMs / ms)] : []),
  ];
  const columns = [
    "Call",
    "Yardmaster",
    ...(peer ? [`${PEER.name} ${PEER.version}`, "Ours is faster by"] : []),
  ];
  table(`MCP, at ${thousands(ENTRIES)} entries`, columns, [
    row("Write a new entry", write, peerWrite),
    row("Search", search, peerSearch),
  ]);
}

export const agents: Suite = {
  name: "agents",
  run: mcpCalls,
};
