import { count, value } from "./inputs.js";

export const briefingFlags = {
  budget: count("TOKENS", "How long the briefing may be; 2000 by default."),
  task: value("ID", "Choose what bears on this task."),
  module: value("NAME", "Choose what bears on this module, and make it your current one."),
};
