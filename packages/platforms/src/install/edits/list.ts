import { isDeepStrictEqual } from "node:util";
import { type Range, splice } from "./splice.js";
import { type Editor, type ListEdit, UneditableError } from "./types.js";

type Settings = Record<string, unknown>;

export interface ListFormat {
  read(text: string): Settings;
  /** Where to put what, so that the list has the item. */
  insertion(text: string, edit: ListEdit): [Range, string];
}

/** Edits a list by splices, and accepts only a splice after which the file means what it should. */
export function listEditor({ read, insertion }: ListFormat): Editor<ListEdit> {
  const place = ({ table, key, item }: ListEdit): string => JSON.stringify([table, key, item]);

  /** The list's items, and everything else. */
  const meaning = (text: string, { table, key }: ListEdit): { items: unknown[]; others: unknown } => {
    const { [table ?? ""]: inner = {}, ...outer } = read(text);
    const { [key]: list, ...siblings } = (table === undefined ? outer : inner) as Settings;
    return { items: [list ?? []].flat(), others: table === undefined ? siblings : [outer, siblings] };
  };

  const onlyAdds = (without: string, withItem: string, edit: ListEdit): boolean => {
    try {
      const { items, others } = meaning(withItem, edit);
      const rest = { items: items.filter((item) => item !== edit.item), others };
      return items.includes(edit.item) && isDeepStrictEqual(meaning(without, edit), rest);
    } catch (error) {
      if (error instanceof UneditableError) return false;
      throw error;
    }
  };

  return {
    place,

    add(text, edit, traces) {
      if (meaning(text, edit).items.includes(edit.item)) return text;
      const [range, added] = insertion(text, edit);
      const result = splice(text, range, added);
      if (!onlyAdds(text, result, edit))
        throw new UneditableError(`${edit.item} cannot be added to ${edit.key} as that is written`);
      traces[place(edit)] = { was: text.slice(...range), added };
      return result;
    },

    remove(text, edit, traces) {
      const { was = "", added } = traces[place(edit)] ?? {};
      if (added === undefined || !meaning(text, edit).items.includes(edit.item)) return text;
      const quoted = JSON.stringify(edit.item);
      const spellings = [`${quoted}, `, `${quoted},`, `, ${quoted}`, quoted];
      const result = [
        text.replace(added, () => was),
        ...spellings.map((item) => text.replace(item, "")),
      ].find((candidate) => onlyAdds(candidate, text, edit));
      if (result === undefined)
        throw new UneditableError(`${edit.item} cannot be taken out of ${edit.key} as that is written`);
      return result;
    },
  };
}
