import { describe, expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import type { Session } from "../session.js";
import { NOTE } from "../tasks/records.js";
import { entriesAfter } from "./journal.js";

const SECRET = `ghp_${"Zq7Xk2Lm9".repeat(4)}`;
const note = (id: string, text = "first") => ({
  id,
  task: "t1",
  ordinal: 1,
  agent: "agent-a",
  createdAt: 1,
  text,
});
const journal = (session: Session) => session.read((reader) => entriesAfter(reader, 0, ["note"]));
const notes = (session: Session) => session.read(({ db }) => db.selectFrom("notes").selectAll().execute());

describe("the write path", () => {
  it("journals who changed which fields, when, and in which transaction", async () => {
    const scene = new Scene();
    const session = await scene.session({ agent: "agent-a" });
    const added = await session.write((tx) => tx.insert(NOTE, "note", note("n1")));
    await session.write(async (tx) => {
      const edited = await tx.update(NOTE, "edit", added, { text: "second", task: "t1" });
      await tx.remove(NOTE, "remove", edited);
      return {};
    });

    const common = {
      at: scene.now,
      agent: "agent-a",
      workspace: await session.workspaceId(),
      kind: "note",
      record: "n1",
    };
    expect(await journal(session)).toEqual([
      { ...common, seq: 1, operation: 1, action: "note", before: null, after: note("n1") },
      {
        ...common,
        seq: 2,
        operation: 2,
        action: "edit",
        before: { text: "first" },
        after: { text: "second" },
      },
      { ...common, seq: 3, operation: 2, action: "remove", before: note("n1", "second"), after: null },
    ]);
  });

  it("journals nothing for a change that changes nothing", async () => {
    const session = await new Scene().session();
    const added = await session.write((tx) => tx.insert(NOTE, "note", note("n1")));
    await session.write((tx) => tx.update(NOTE, "edit", added, { text: "first" }, { createdAt: 2 }));
    expect(await journal(session)).toHaveLength(1);
    expect(await notes(session)).toEqual([note("n1")]);
  });

  it("keeps nothing of a failed transaction or a dry run, however large", async () => {
    const session = await new Scene().session();
    const many = Array.from({ length: 2500 }, (_, at) => note(`n${at}`));
    const failing = session.write(async (tx) => {
      await tx.insertAll(NOTE, "note", many);
      throw new Error("midway");
    });
    await expect(failing).rejects.toThrow("midway");
    expect(await session.write((tx) => tx.insert(NOTE, "note", note("n1")), { dryRun: true })).toEqual(
      note("n1"),
    );
    expect([await notes(session), await journal(session)]).toEqual([[], []]);
  });

  it("replaces and counts secrets on every way in", async () => {
    const session = await new Scene().session();
    const written = await session.write(async (tx) => {
      await tx.insertAll(NOTE, "note", [note("n1", SECRET)]);
      return tx.update(NOTE, "edit", await tx.insert(NOTE, "note", note("n2", SECRET)), {
        text: `again ${SECRET}`,
      });
    });
    expect(written).toMatchObject({ text: "again [REDACTED:github-token]", redacted: 3 });
    expect(JSON.stringify([await notes(session), await journal(session)])).not.toContain(SECRET);
  });

  it.each([
    ["over 8 MiB", "é".repeat(4 * 2 ** 20 + 1), "LIMIT_EXCEEDED"],
    ["with a NUL", "a\0b", "BAD_INPUT"],
  ])("refuses a text %s", async (_, text, code) => {
    const session = await new Scene().session();
    await expect(session.write((tx) => tx.insert(NOTE, "note", note("n1", text)))).rejects.toMatchObject({
      code,
    });
  });

  it("numbers entries without gaps when connections write at once", async () => {
    const scene = new Scene();
    const sessions = [await scene.session(), await scene.session()];
    const turns = Array.from({ length: 20 }, (_, at) => at + 1);
    await Promise.all(
      turns.map((turn) => sessions[turn % 2].write((tx) => tx.insert(NOTE, "note", note(`n${turn}`)))),
    );
    expect((await journal(sessions[0])).map(({ seq }) => seq)).toEqual(turns);
  });

  it("lets others read what was committed while a write is under way", async () => {
    const scene = new Scene();
    const [writer, reader] = [await scene.session(), await scene.session()];
    const { seen } = await writer.write(async (tx) => {
      await tx.insert(NOTE, "note", note("n1"));
      return { seen: await notes(reader) };
    });
    expect(seen).toEqual([]);
    expect(await notes(reader)).toHaveLength(1);
  });
});
