import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** A Claude Code transcript, in the place where Claude Code would keep it. */
export class Transcript {
  readonly file: string;
  #count = 0;

  constructor(
    home: string,
    readonly cwd: string,
    readonly id = "11111111-aaaa-4bbb-8ccc-000000000001",
  ) {
    this.file = join(home, ".claude", "projects", cwd.replace(/[^a-z0-9]/gi, "-"), `${id}.jsonl`);
    mkdirSync(dirname(this.file), { recursive: true });
  }

  line(type: "user" | "assistant", content: unknown): string {
    const count = ++this.#count;
    const usage = { input_tokens: 10, output_tokens: 5 };
    const message = {
      role: type,
      content,
      ...(type === "assistant" && { id: `msg_${count}`, model: "model-a", usage }),
    };
    const timestamp = new Date(Date.UTC(2031, 2, 9, 11, 0, count)).toISOString();
    return `${JSON.stringify({ type, uuid: `u${count}`, sessionId: this.id, cwd: this.cwd, timestamp, message })}\n`;
  }

  append(text: string): this {
    appendFileSync(this.file, text);
    return this;
  }

  prompt(text: string): this {
    return this.append(this.line("user", text));
  }

  reply(text: string): this {
    return this.append(this.line("assistant", [{ type: "text", text }]));
  }

  tool(name: string, input: object, result = "ok"): this {
    const id = `toolu_${this.#count}`;
    this.append(this.line("assistant", [{ type: "tool_use", id, name, input }]));
    return this.append(this.line("user", [{ type: "tool_result", tool_use_id: id, content: result }]));
  }
}
