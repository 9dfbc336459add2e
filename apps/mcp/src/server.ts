import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  type Tool as ListedTool,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { OpenOptions } from "@yardmaster/memory-core";
import { asYardmasterError, badInput, SECOND } from "@yardmaster/memory-core/app-support";
import { z } from "zod";
import { readArguments } from "./arguments.js";
import { ClientRoot } from "./client-root.js";
import { Memories } from "./memories.js";
import { asText } from "./results.js";
import type { Tool } from "./tool.js";
import { CONTEXT_TOOLS } from "./tools/context.js";
import { MEMORY_TOOLS } from "./tools/memory.js";
import { WORK_TOOLS } from "./tools/work.js";

const TOOLS: readonly Tool[] = [...CONTEXT_TOOLS, ...WORK_TOOLS, ...MEMORY_TOOLS];
/** How long calls under way get to finish once the client has gone. */
const PARTING_MS = 2 * SECOND;

const INSTRUCTIONS =
  "Shared memory for the agents on this project. Call load_context first. Claim a task and reserve its files before " +
  "you edit, log decisions as you make them, and call save_context before you stop. Lists are paged: pass nextOffset as offset.";

/** Without the parts of a JSON Schema that cost tokens and tell an agent nothing. */
function listed({ name, description, input, effect }: Tool): ListedTool {
  const noise = ["$schema", "additionalProperties", "minimum", "maximum"];
  const inputSchema = JSON.parse(
    JSON.stringify(z.toJSONSchema(input), (key, value) => (noise.includes(key) ? undefined : value)),
  );
  const annotations =
    effect === "reads" ? { readOnlyHint: true } : { destructiveHint: effect === "destroys" };
  return { name, description, inputSchema, annotations };
}

/** Serves over standard input and output until the client goes. */
export async function serveMcp(version: string, options: OpenOptions): Promise<void> {
  const server = new Server(
    { name: "yardmaster", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const memories = new Memories(options);
  const underWay = new Set<Promise<unknown>>();
  const root = new ClientRoot(server, options.cwd ?? process.cwd());

  const call = async (name: string, given: Record<string, unknown>): Promise<object | string> => {
    const tool = TOOLS.find((each) => each.name === name);
    if (tool === undefined)
      throw badInput(
        `There is no tool ${name}.`,
        `The tools are ${TOOLS.map((each) => each.name).join(", ")}.`,
      );
    const input = readArguments(tool, given);
    const { workspace, project } = input as { workspace?: string; project?: string };
    return tool.run(await memories.for({ root: await root.folder(), workspace, project }), input as never);
  };

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(listed) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const result = call(params.name, params.arguments ?? {}).then(
      (value): CallToolResult => ({ content: [{ type: "text", text: asText(value) }] }),
      (error: unknown): CallToolResult => ({
        isError: true,
        content: [{ type: "text", text: asText({ error: asYardmasterError(error) }) }],
      }),
    );
    underWay.add(result);
    return result.finally(() => underWay.delete(result));
  });

  const gone = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.on("error", resolve);
  });
  await server.connect(new StdioServerTransport());
  await gone;
  // Answers are sent a turn after their calls end.
  await Promise.race([
    Promise.all(underWay).then(() => new Promise(setImmediate)),
    new Promise((resolve) => setTimeout(resolve, PARTING_MS).unref()),
  ]);
  await server.close();
  await Promise.all(underWay);
  await memories.close();
}
