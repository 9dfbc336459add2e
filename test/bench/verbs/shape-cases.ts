import type { Call, Case, Turn } from "./case.js";
import { CASES } from "./cases.js";
import * as given from "./set-ups.js";

const { TEXT } = given;

const FIRST = "g-0";
const middle = ({ size }: Turn): string => `g-${Math.floor(size / 2)}`;
const last = ({ size }: Turn): string => `g-${size - 1}`;

const reopenFirst: Call = (m) => m.tasks.reopen(FIRST);
const cancelFirst: Call = (m) => m.tasks.cancel(FIRST);
const withFiles: Call = (m, { id }) => m.tasks.add({ id, title: TEXT, files: [`lib/${id}/**`] });
const labelled: Call = (m, { id }) => m.tasks.add({ title: TEXT, labels: [id], priority: 4 });
const editHook: Call = (m) =>
  m.hooks.handle({ moment: "before-edit", files: ["lib/free/a.ts"], takesContext: true });

function usual(...names: string[]): Case[] {
  return CASES.filter(({ name }) => names.includes(name));
}

/** The task verbs, also aimed at the places where a shape is hardest: its ends and its middle. */
// biome-ignore format: one row a verb
export const SHAPE_CASES: readonly Case[] = [
  ...usual("tasks/next", "tasks/status", "tasks/list", "tasks/graph", "tasks/log"),
  { name: "tasks/show the first", library: (m) => m.tasks.show(FIRST) },
  { name: "tasks/show the last", library: (m, turn) => m.tasks.show(last(turn)) },
  { name: "tasks/why the last", library: (m, turn) => m.tasks.why(last(turn)) },
  { name: "tasks/show a mistyped id", library: (m) => m.tasks.show("g-x").catch(() => undefined) },
  { name: "tasks/cancel the first", library: cancelFirst, before: reopenFirst },
  { name: "tasks/reopen the first", library: reopenFirst, before: cancelFirst },
  ...usual("tasks/add", "tasks/claim", "tasks/done", "tasks/remove", "tasks/reserve", "tasks/unreserve"),
  { name: "tasks/claim by label", library: (m, { id }) => m.tasks.claim({ label: id }), before: labelled },
  { name: "tasks/claim with files", library: (m, { id }) => m.tasks.claim(id), before: withFiles },
  { name: "tasks/add after the last", library: (m, turn) => m.tasks.add({ title: TEXT, dependsOn: [last(turn)] }) },
  { name: "tasks/add under the last", library: (m, turn) => m.tasks.add({ title: TEXT, parent: last(turn) }) },
  { name: "tasks/dep/add to the middle", library: (m, turn) => m.tasks.addDependencies(middle(turn), [turn.id]), before: given.added },
  { name: "tasks/dep/add to the first", library: (m, { id }) => m.tasks.addDependencies(FIRST, [id]), before: given.added },
  { name: "hook before an edit", library: editHook },
  ...usual("share/who", "share/send", "share/inbox", "share/feed", "decision/log"),
  { name: "share/feed from the start", library: (m) => m.share.feed({ after: 0, peek: true }) },
  { name: "board timeline", library: (m) => m.tasks.timeline() },
];
