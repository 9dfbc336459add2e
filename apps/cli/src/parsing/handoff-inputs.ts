import { optionalArgument } from "./inputs.js";

export const handoffArgs = {
  file: optionalArgument("A handoff's path, or a piece of its file name. The latest by default."),
};
