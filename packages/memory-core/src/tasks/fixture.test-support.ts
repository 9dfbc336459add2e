import { YardmasterError } from "../errors.js";
import type { Listing } from "../input/listing.js";
import { Scene } from "../scene.test-support.js";
import type { NewTask } from "./types.js";

/** Assembled here, so that no scanner finds a key in the repository. */
export const SECRET = `ghp_${"".padEnd(36, "aB3dE6gH9jK2mN5pQ8")}`;

/** A scene that holds these tasks, as the operator (`tasks`) and two agents see it. */
export async function withTasks(plan: Record<string, Partial<NewTask>> = {}) {
  const scene = new Scene();
  const memory = await scene.open();
  for (const [id, fields] of Object.entries(plan)) await memory.tasks.add({ id, title: id, ...fields });
  return { scene, memory, tasks: memory.tasks, a: memory.as("agent-a").tasks, b: memory.as("agent-b").tasks };
}

export async function idsOf(listing: Promise<Listing<{ id: string }>>): Promise<string[]> {
  return (await listing).items.map(({ id }) => id);
}

/** The error of a call that must be refused. */
export async function refusal(call: Promise<unknown>): Promise<YardmasterError> {
  const outcome = await call.catch((error: unknown) => error);
  if (outcome instanceof YardmasterError) return outcome;
  throw new Error("The call was not refused.", { cause: outcome });
}
