import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { builtCommand } from "../support/built.js";
import type { Sandbox } from "../support/sandbox.js";

/** The SDK's own client, connected to the built server. */
export async function connect(
  box: Sandbox,
  { roots, cwd = box.project }: { roots?: () => Promise<string[]> | string[]; cwd?: string } = {},
) {
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: roots === undefined ? {} : { roots: {} } },
  );
  if (roots !== undefined)
    client.setRequestHandler(ListRootsRequestSchema, async () => ({
      roots: (await roots()).map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  const env = { ...box.env, YD_AGENT: "agent-a" } as Record<string, string>;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [builtCommand("yd"), "mcp"],
    cwd,
    env,
  });
  await client.connect(transport);
  onTestFinished(() => client.close());

  const raw = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: (content as { text: string }[])[0]?.text ?? "", isError };
  };
  const call = async (name: string, input: Record<string, unknown> = {}) => {
    const { text, isError } = await raw(name, input);
    if (isError) throw Object.assign(new Error(text), JSON.parse(text).error);
    return text.startsWith("{") ? JSON.parse(text) : text;
  };
  return { client, transport, raw, call };
}
