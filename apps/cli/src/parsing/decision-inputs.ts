import { toggle, value } from "./inputs.js";

export const decisionFilterFlags = {
  topic: value("TOPIC", "Only on this topic."),
  tag: value("TAG", "Only with this tag."),
  task: value("ID", "Only those made for this task."),
  since: value("WHEN", "Only since a date, or within a duration such as 7d."),
  "in-force": toggle("Leave out superseded decisions."),
};
