import type { ArgInput } from "@oclif/core/interfaces";

export interface Usage {
  args: ArgInput;
  usage?: string | string[] | undefined;
}

/** Each way to write a command's arguments, such as `ID [PATH...]`. */
export function usageForms({ usage, args }: Usage): string[] {
  const takes = Object.entries(args).map(([name, { required }]) =>
    (required ? name : `[${name}]`).toUpperCase(),
  );
  return [usage ?? takes.join(" ")].flat();
}
