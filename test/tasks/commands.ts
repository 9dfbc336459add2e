/** Lines for `Sandbox.batch`, from `agent-tasks` commands whose arguments hold no spaces. */
export function tasks(...commands: string[]): string[][] {
  return commands.map((command) => ["tasks", ...command.split(" ")]);
}
