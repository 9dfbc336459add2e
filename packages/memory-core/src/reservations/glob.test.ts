import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import { covers, overlap, parseGlob } from "./glob.js";

const overlaps = (one: string, other: string) => overlap(parseGlob(one), parseGlob(other));

/** Every list of 1 to `most` items, joined. */
function allOf(items: string[], most: number, separator: string): string[] {
  if (most === 1) return items;
  const shorter = allOf(items, most - 1, separator);
  return [...items, ...items.flatMap((item) => shorter.map((rest) => item + separator + rest))];
}

function matching(glob: string, paths: string[]): string[] {
  const isMatch = picomatch(glob, { dot: true });
  return paths.filter((path) => isMatch(path));
}

describe("against brute force", () => {
  it("two names overlap exactly when some file fits both", () => {
    const files = allOf(["a", "b", "c"], 6, "");
    const name = fc
      .array(fc.constantFrom("a", "b", "*", "?", "[ab]", "[^a]", "{a,b}"), { minLength: 1, maxLength: 3 })
      .map((tokens) => tokens.join("").replace(/\*+/g, "*"))
      // Brackets are also read as plain text, which these files never hold.
      .map((glob) => ({ glob, hasBrackets: glob.includes("[") }));
    fc.assert(
      fc.property(name, name, (one, other) => {
        const isShared = matching(other.glob, matching(one.glob, files)).length > 0;
        if (isShared || !(one.hasBrackets || other.hasBrackets))
          expect(overlaps(one.glob, other.glob)).toBe(isShared);
      }),
      { numRuns: 500 },
    );
  });

  const paths = allOf(["a", "b"], 7, "/");
  // A wildcard at the end keeps it from standing for a folder.
  const glob = fc
    .tuple(
      fc.array(fc.constantFrom("a", "b", "*", "**", "{a,b/a}"), { maxLength: 2 }),
      fc.constantFrom("a*", "*b", "?"),
    )
    .map(([folders, name]) => ["a", ...folders, name].join("/"));
  const withAb = [...paths, ...paths.map((path) => `${path}/ab`)];

  it("two globs overlap exactly when some path fits both", () => {
    fc.assert(
      fc.property(glob, glob, (one, other) => {
        expect(overlaps(one, other)).toBe(matching(other, matching(one, withAb)).length > 0);
      }),
      { numRuns: 400 },
    );
  });

  it("a glob covers exactly the paths that fit it", () => {
    fc.assert(
      fc.property(glob, (text) => {
        const pattern = parseGlob(text);
        expect(paths.filter((path) => covers(pattern, path))).toEqual(matching(text, paths));
      }),
      { numRuns: 50 },
    );
  });
});

it.each([
  ["lib/**", "**/*.ts", true],
  ["lib", "lib/deep/*.ts", true],
  ["{lib,docs}", "lib/pay.ts", true],
  ["{lib/,docs/}", "**/*.ts", true],
  ["lib", "{lib,docs}/a.ts", true],
  ["a/{,b}/c", "a/c", true],
  ["app/[id]", "app/[id]/page.tsx", true],
  ["app/[id]/page.tsx", "app/????/*", true],
  ["Caf\u00e9.ts", "cafe\u0301.TS", true],
  ["*", ".env", true],
  ["[!a]", "b", true],
  ["[!a]", "a", false],
  ["[a-c].ts", "[d-f].ts", false],
  ["lib", "library/a.ts", false],
  ["README.md", "**/*.ts", false],
  ["README.md", "*/a.ts", false],
  ["src/*.ts", "src/deep/a.ts", false],
])("%s and %s overlap: %s", (one, other, expected) => {
  expect([overlaps(one, other), overlaps(other, one)]).toEqual([expected, expected]);
});

it("refuses a glob with very many alternatives", () => {
  expect(() => parseGlob("{a,b}".repeat(40))).toThrow(expect.objectContaining({ code: "LIMIT_EXCEEDED" }));
});
