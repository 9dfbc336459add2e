import { KNOWLEDGE_TYPES } from "@yardmaster/memory-core/app-support";
import { argument, choice, toggle, value } from "./inputs.js";

export const topicArgument = argument("The entry's topic.");

export const knowledgeFilterFlags = {
  type: choice(KNOWLEDGE_TYPES, "Only of this type."),
  tag: value("TAG", "Only with this tag."),
  module: value("NAME", "Only about this module."),
  pinned: toggle("Only pinned entries."),
  stale: toggle("Only entries that have expired."),
};
