import { builtCommand } from "../../support/built.js";
import { yd } from "../bench.js";
import type { Tool } from "./tracker.js";

export const yardmaster: Tool = {
  name: "Yardmaster",
  load(yard, { file }) {
    yd(yard, ["import", file]);
    return {
      yard,
      command: [process.execPath, builtCommand("yd")],
      add: (title) => ["tasks", "add", title],
      next: () => ["tasks", "next"],
      // By id, since no peer can choose a task and take it in one call.
      claim: (index) => ["tasks", "claim", `g-${index}`],
      done: (index) => ["tasks", "done", `g-${index}`],
      decide: (title) => ["decision", "log", title, "Do it", "It is best"],
      stateOf: (index) => JSON.parse(yd(yard, ["tasks", "show", `g-${index}`, "--json"])).status,
      holds: (title) => yd(yard, ["context", "search", title, "--json"]).includes(title),
    };
  },
};
