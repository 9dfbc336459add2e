import { type GuessKind, type Notes, noGuesses } from "./notes.js";
import { clip } from "./values.js";

/** Guesses come from this many of the latest replies. */
export const GUESSED_REPLIES = 500;
const GUESSES_OF_A_KIND = 6;
const LONGEST_GUESS = 240;
const SHORTEST_GUESS_BYTES = 16;

/** How many prompts later a guess still holds. The next prompt usually answers a question. */
const LIFETIME: Partial<Record<GuessKind, number>> = { questions: 0, pending: 1 };

/** The first cue that a sentence matches decides its kind. */
const CUES: [GuessKind | null, RegExp][] = [
  [
    null,
    /^(?:\w+[.!,] )?(?:now,? )?let(?: me|'s)\b|anything else|what (?:would you like|can I)|how (?:can I|about you|are you)|^让我|还有什么/i,
  ],
  [
    "questions",
    /\b(?:should (?:I|we)|shall (?:I|we)|do you (?:want|prefer)|would you (?:like|prefer|rather)|want me to|which)\b.*\?$|(?:是否|要不要|还是|需要我|哪).*[？?]$|吗[？?]$/i,
  ],
  [null, /[?？]$/],
  [
    "pending",
    /\b(?:still (?:needs?|have) to|still needs|remains? to be|not yet (?:been )?\w+ed|(?:haven't|have not) yet|next steps? (?:is|are|would be))\b|^(?:todo|remaining|next steps?): |还需要?|尚未|还没有?|下一步|待办/i,
  ],
  [
    "decisions",
    /\b(?:(?:I|we)(?:'ve| have)? (?:decided|chose|opted|went with|settled on)|(?:I|we)(?:'ll| will) (?:go with|use .{1,60} (?:instead of|rather than|because)))\b|^decision: |决定(?:使用|采用|改|用|不|保留)|(?:我|我们|最终)(?:决定|选择|采用)/i,
  ],
  [
    "findings",
    /\b(?:root cause(?: is| was|:)|the (?:real |actual )?(?:problem|issue|bug|cause) (?:is|was) |turns out |(?:is|was) caused by |I (?:found|discovered) that )|根本原因|原因是|问题(?:在于|出在)|我发现/i,
  ],
  [
    "finished",
    /^(?:(?:I|we)(?:'ve| have)? (?:now |also |successfully )?|successfully )?(?:added|fixed|implemented|created|removed|deleted|updated|renamed|refactored|migrated|completed|committed|merged)\b|^(?:我)?已经?(?:完成|修复|添加|实现|创建|删除|更新|提交)/i,
  ],
];

/** Headings whose list items are all of one kind. */
const HEADINGS: [GuessKind, RegExp][] = [
  [
    "pending",
    /^(?:next steps?|remaining(?: work| tasks)?|to-?dos?|still to do|what's left|下一步|待办(?:事项)?|剩余工作)[:：]?$/i,
  ],
  ["questions", /^(?:open questions?|待确认(?:问题)?)[:：]?$/i],
  ["decisions", /^(?:(?:key |design )?decisions(?: made)?|决策)[:：]?$/i],
  ["finished", /^(?:done|completed|changes(?: made)?|what (?:was done|changed|I did)|已完成)[:：]?$/i],
];

function guessesIn(reply: string): [GuessKind, string][] {
  const found: [GuessKind, string][] = [];
  let listed: GuessKind | undefined;
  for (const line of reply.replace(/```[\s\S]*?(?:```|$)/g, "").split("\n")) {
    const plain = line.replace(/^\s*(?:#+|[-*•]|\d+[.)])\s+|\*\*|✅/g, "").trim();
    if (!plain || /^[>|]/.test(plain)) continue;
    if (!/^\s*(?:[-*•]|\d+[.)])\s/.test(line)) listed = HEADINGS.find(([, cue]) => cue.test(plain))?.[0];
    else if (listed) {
      found.push([listed, clip(plain, LONGEST_GUESS)]);
      continue;
    }
    if (line.startsWith("#")) continue;
    for (const whole of plain.split(/(?<=[.!?])\s+(?=[A-Z])|(?<=[。！？])/)) {
      if (Buffer.byteLength(whole) < SHORTEST_GUESS_BYTES || /[:：]$/.test(whole)) continue;
      const sentence = clip(whole, LONGEST_GUESS);
      const kind = CUES.find(([, cue]) => cue.test(sentence))?.[0];
      if (kind) found.push([kind, sentence]);
    }
  }
  return found;
}

/** Draws the latest few guesses of each kind from the fresh replies, and lets old ones lapse. */
export function settleGuesses(notes: Notes, clean: (text: string) => string): void {
  const latest: Notes["guesses"] = noGuesses();
  const wanted = (kind: GuessKind, turn: number): boolean =>
    latest[kind].length < GUESSES_OF_A_KIND && notes.promptCount - turn <= (LIFETIME[kind] ?? Infinity);
  const offer = (kind: GuessKind, text: string, turn: number, reply: number): void => {
    if (!wanted(kind, turn) || reply <= notes.replyCount - GUESSED_REPLIES) return;
    if (!latest[kind].some((guess) => guess.text === text)) latest[kind].unshift({ text, turn, reply });
  };
  for (const { raw, turn, reply } of notes.freshReplies.toReversed()) {
    if (!guessesIn(raw).some(([kind]) => wanted(kind, turn))) continue;
    // The reply is cleaned whole, because a secret may span sentences.
    for (const [kind, text] of guessesIn(clean(raw)).reverse()) offer(kind, text, turn, reply);
  }
  for (const kind of Object.keys(latest) as GuessKind[])
    for (const { text, turn, reply } of notes.guesses[kind].toReversed()) offer(kind, text, turn, reply);
  notes.guesses = latest;
  notes.freshReplies = [];
}
