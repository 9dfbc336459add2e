import type { CommandClass } from "../load-command.js";

/** Each way to write a command's arguments, such as `ID [PATH...]`. */
export function usageForms({ usage, args }: CommandClass): string[] {
  const takes = Object.entries(args).map(([name, { required }]) =>
    (required ? name : `[${name}]`).toUpperCase(),
  );
  return [usage ?? takes.join(" ")].flat();
}
