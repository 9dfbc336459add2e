import { forSh, type Launch, ydCommand } from "./commands.js";
import type { Piece } from "./types.js";

/** Added to the name of a hook that the guard cannot be written into. */
export const SET_ASIDE = ".before-yardmaster";

const OPENING = `#!/bin/sh\nif [ -x "$0${SET_ASIDE}" ]; then exec "$0${SET_ASIDE}" "$@"; fi\n`;

/** Whether shell lines can go below its first line. */
export function isShellScript(start: string): boolean {
  return /^#!.*\b(ba|da|k|z)?sh\b[^\r\n]*\n/.test(start);
}

/** `onlyFor` is the repository's git folder, where other repositories run the same hook. */
export function guardPiece(file: string, launch: Launch, onlyFor?: string): Piece {
  const installed = launch.launcher.map((path) => `[ -f ${forSh([path])} ]`).join(" && ");
  const guard = [
    `if ${installed}; then`,
    `  ${forSh(ydCommand(launch, "hook", "git", "pre-commit"))} || exit $?`,
    "else",
    "  echo 'Reservations were not checked: yd has moved. Run yd install --git-guard.' >&2",
    "fi",
  ];
  const lines =
    onlyFor === undefined
      ? guard
      : [`if [ "$(git rev-parse --git-common-dir)" -ef ${forSh([onlyFor])} ]; then`, ...guard, "fi"];
  const name = onlyFor === undefined ? "yardmaster guard" : `yardmaster guard for ${JSON.stringify(onlyFor)}`;
  const markers = { begin: `# >>> ${name} >>>`, end: `# <<< ${name} <<<` };
  return {
    file,
    purpose: "git guard",
    opening: OPENING,
    edit: { kind: "block", markers, lines, atTop: true },
  };
}
