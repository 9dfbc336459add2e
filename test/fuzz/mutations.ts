import fc from "fast-check";

/** Set YD_FUZZ_SCALE to try that many times more cases than the suite has time for. */
export function runs(count: number): fc.Parameters<never> {
  return { numRuns: count * Number(process.env.YD_FUZZ_SCALE ?? 1), endOnFailure: true };
}

const DEPTH = 20_000;
const NAMES = ["__proto__", "constructor", "toString", "hasOwnProperty", "length", ""];

/** Written as source text, since no serialiser would write some of them. */
const VALUES = [
  ...[
    "null",
    "true",
    "[]",
    "{}",
    "[null]",
    "[[1]]",
    '{"toString":1}',
    '[{"toString":1}]',
    '{"__proto__":{"id":1}}',
  ],
  ...["0", "-1", "1.5", "1e999", "2147483648", "9007199254740991", "9".repeat(400)],
  ...[...NAMES, " ", "\0", "\ud800", "../..", "a\nb", "{", "x".repeat(5000)].map((text) =>
    JSON.stringify(text),
  ),
  ...['"0000-00-00"', '"0001-01-01"', '"9999-12-31T23:59:59-23:59"', '"2031-02-30T25:61:00Z"'],
  "[".repeat(DEPTH) + "]".repeat(DEPTH),
  `${'{"a":'.repeat(DEPTH)}1${"}".repeat(DEPTH)}`,
];

/** What means something in Markdown, YAML, TOML, a glob or a merge. */
const SYNTAX = [
  ...[..."\"'`\\/{}[](),:#*?!&|=-.\t\r\n\0\ufeff\u2028"],
  ...["*nowhere", "&loop [*loop]", "!!binary ", "? [a]", "<<", "99:99", "0000", "1 May 275760"],
  ...["\n---\n", "\n...\n", "\n```\n", "\n## ", "\n<<<<<<< ours\n", "- ".repeat(DEPTH)],
];

type Mutation = (bytes: Buffer) => Buffer;

function spliced(bytes: Buffer, at: number, length: number, inserted: Buffer | string = ""): Buffer {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(inserted), bytes.subarray(start + length)]);
}

/** Replaces one match, which leaves the syntax around it sound and so reaches past the parser. */
function replacing(pattern: RegExp, choice: number, replacement: string): Mutation {
  return (bytes) => {
    const matches = [...bytes.toString("latin1").matchAll(pattern)];
    const match = matches[choice % matches.length];
    return match ? spliced(bytes, match.index, match[0].length, replacement) : bytes;
  };
}

const VALUE =
  /(?<=":\s?|[[,]\s?)(?:"[^"\n]*"(?!:)|-?\d+|null|true|false|\[[^[\]]*\]|\{[^{}]*\})|(?<=\w: | = ).+/g;
const KEY = /\w+(?="?:| =)/g;
const WORD = /\w+/g;
const LINE = /.*\n/g;

const place = fc.noBias(fc.nat(2 ** 20));
const oneOf = (choices: string[]) => fc.noBias(fc.constantFrom(...choices));
const of = <Inputs extends unknown[]>(
  inputs: { [Index in keyof Inputs]: fc.Arbitrary<Inputs[Index]> },
  make: (...inputs: Inputs) => Mutation,
) => fc.tuple<Inputs>(...inputs).map((each) => make(...each));

const wrongValue = of([place, oneOf(VALUES)], (at, value) => replacing(VALUE, at, value));
const mutation = fc.noBias(
  fc.oneof(
    { arbitrary: wrongValue, weight: 8 },
    of([place, oneOf(NAMES)], (at, name) => replacing(KEY, at, name)),
    of([place, oneOf([...NAMES, ...SYNTAX])], (at, word) => replacing(WORD, at, word)),
    of([place, oneOf(SYNTAX)], (at, value) => replacing(VALUE, at, value)),
    of([place], (at) => replacing(LINE, at, "")),
    of([place, oneOf(SYNTAX)], (at, text) => (bytes) => spliced(bytes, at, 0, text)),
    of([place], (at) => (bytes) => spliced(bytes, at, bytes.length)),
    of([place, fc.nat(255)], (at, byte) => (bytes) => spliced(bytes, at, 1, Buffer.of(byte))),
    of(
      [place, place, fc.nat(200)],
      (at, from, length) => (bytes) =>
        spliced(bytes, at, 0, bytes.subarray(from % (bytes.length + 1)).subarray(0, length)),
    ),
  ),
);

/** A valid input with one or two things wrong. It need not be UTF-8 any more. */
export function mutatedBytes(valid: string): fc.Arbitrary<Buffer> {
  return fc
    .array(mutation, { minLength: 1, maxLength: 2 })
    .map((mutations) => mutations.reduce<Buffer>((bytes, mutate) => mutate(bytes), Buffer.from(valid)));
}

export function mutated(...valid: string[]): fc.Arbitrary<string> {
  return fc.oneof(...valid.map(mutatedBytes)).map(String);
}

/** Fails on any error but a refusal of the given class. Returns the result, or the refusal. */
export async function resultOr<Result, Refusal>(
  refusal: new (...inputs: never[]) => Refusal,
  read: () => Result,
): Promise<Awaited<Result> | Refusal> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof refusal) return error;
    throw error;
  }
}
