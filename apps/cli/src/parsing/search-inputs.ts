import { argument, limit, text, toggle, value } from "./inputs.js";

export const queryArguments = { query: text(argument("A question, words, an identifier or a path.")) };

export const searchFlags = {
  since: value("WHEN", "Only what has changed since then, such as 7d or 2031-03-09."),
  "all-projects": toggle("Search your other projects too."),
  limit: limit(10),
};
