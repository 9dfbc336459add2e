import type { Listing, ProjectSummary } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { limit } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class ProjectsCommand extends YdCommand<Listing<ProjectSummary>> {
  static override summary = "List your projects, with the last activity and next step of each.";
  static override examples = ["agent-context projects"];
  static override flags = { limit: limit(100) };

  async run(): Promise<Listing<ProjectSummary>> {
    const { flags, memory } = await this.open(ProjectsCommand);
    return memory.context.projects(flags);
  }

  protected present({ items }: Listing<ProjectSummary>): View {
    const rows = items.map(({ id, lastActivityAt, root, nextStep, problem }) => [
      id,
      lastActivityAt === null ? "" : { time: lastActivityAt },
      root ?? "",
      problem === undefined ? (nextStep ?? "") : toned("bad", problem),
    ]);
    return [
      rows.length === 0
        ? { aside: "No projects yet." }
        : { columns: ["project", "active", "where", "next step"], rows },
    ];
  }
}
