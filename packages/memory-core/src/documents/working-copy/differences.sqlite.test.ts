import fc from "fast-check";
import { expect, it } from "vitest";
import { Connection } from "../../store/sqlite/connection.js";
import { differences } from "./differences.js";
import { LEDGER_SCHEMA, Ledger } from "./ledger.js";

function found(before: Record<string, number>, after: Record<string, number>) {
  const connection = new Connection(":memory:");
  try {
    connection.exec(LEDGER_SCHEMA.statements.join(";"));
    connection.insertRows(
      "files",
      Object.entries(before).map(([path, signature]) => ({ path, kind: "knowledge", signature, digest: "" })),
    );
    return differences(new Ledger(connection), "knowledge", Object.keys(after), Object.values(after)).sort();
  } finally {
    connection.close();
  }
}

it("finds exactly the files that were added, edited or removed", () => {
  const fates = fc.array(fc.constantFrom("kept", "added", "edited", "removed"), { maxLength: 12 });
  fc.assert(
    fc.property(fates, (files) => {
      const before: Record<string, number> = {};
      const after: Record<string, number> = {};
      // No two sets of these signatures have the same sum.
      for (const [index, fate] of files.entries()) {
        if (fate !== "added") before[`${index}.md`] = 4 ** index;
        if (fate !== "removed") after[`${index}.md`] = 4 ** index * (fate === "kept" ? 1 : 2);
      }
      const touched = files.flatMap((fate, index) => (fate === "kept" ? [] : `${index}.md`));
      expect(found(before, after)).toEqual(touched.sort());
    }),
  );
});

it("is not misled by two files with one signature", () => {
  expect(found({ a: 5, b: 7 }, { a: 7, b: 7 })).toEqual(["a"]);
  expect(found({ a: 5, b: 7 }, { a: 90, b: 7, c: 7 })).toEqual(["a", "c"]);
  expect(found({ a: 5, b: 5 }, { a: 5 })).toEqual(["b"]);
});
