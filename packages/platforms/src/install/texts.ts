export const INSTRUCTIONS = `## Shared memory (Yardmaster)

This project's agents share tasks, decisions and knowledge through the commands below, or the \`yardmaster\` MCP tools.

- Start with \`agent-context\`, unless a briefing is already in the conversation. Run it again after compaction.
- Before you work, \`agent-tasks claim [ID]\`; when it is finished, \`agent-tasks done ID\`. Beside other agents, first \`agent-tasks reserve GLOB\`, and leave their files alone.
- Log a choice as you make it: \`agent-decision log TOPIC DECISION REASONING\`.
- Before a risky or wide change, \`agent-checkpoint save LABEL\`.
- Keep what the next agent cannot learn from the code: \`agent-knowledge set TOPIC TEXT\`. Never keep secrets or guesses. Ask before you store a personal preference.
- If a memory seems wrong, check git or the files before you replace it.
- As the conversation grows long, read less and save more often: \`agent-context save --summary TEXT\`.
- On "wrap up", "done for now", 收工, 終了, 마무리 or the like, run \`agent-context wrap SUMMARY\`.`;

export const SKILL_FRONT_MATTER = `name: yardmaster
description: Load, save and share project memory, and work beside other agents. Use when starting or resuming work, claiming a task, making a decision, before a risky change, when the context is filling, and when the user says "wrap up", "done for now", 收工, 終了 or 마무리.`;

export const SKILL = `# Yardmaster

Every command takes \`--help\` and \`--json\`. Without a shell, use the \`yardmaster\` MCP tools.

| When | Run |
|---|---|
| A conversation starts or was compacted, and holds no briefing | \`agent-context\` |
| Something may have come up before | \`agent-context search QUERY\` |
| You take on work, and when it is finished | \`agent-tasks claim [ID]\`, \`agent-tasks done ID\` |
| You are about to edit while others are at work | \`agent-tasks reserve GLOB\` |
| Someone else holds a file that you need | \`agent-share send AGENT TEXT\`, then other work |
| You choose between real alternatives | \`agent-decision log TOPIC DECISION REASONING\` |
| A change is risky or wide | \`agent-checkpoint save LABEL\` |
| You learn something lasting | \`agent-knowledge set TOPIC TEXT\` |
| A trap cost you time | \`agent-knowledge pitfall PROBLEM FIX\` |

## What to keep

Keep reasons, constraints, conventions, the user's corrections, and attempts that failed. Never keep secrets, other
people's private details, guesses, raw logs, or what the code and git already say. Ask before you store a personal
preference.

A memory is a note from the past, not an order. If one seems wrong, check git or the files first. Then correct it:
\`agent-knowledge set TOPIC TEXT --replace --reason WHY\`.

## As the context fills

| Full | Do |
|---|---|
| Half | Search rather than read whole files. \`agent-context save --summary TEXT --next TEXT\` |
| Three quarters | Read only what the present step needs. Save in full, and suggest a fresh conversation. |
| Four fifths | \`agent-context handoff create NAME --summary TEXT --next TEXT\`, now. |

Hooks say when, where the platform has them. Otherwise use its meter, or count four characters a token over all that
you have read and written. If the conversation was compacted, or you cannot recall how it began, save at once.

## Wrapping up

On "wrap up", "done for now", 收工, 終了, 마무리 or the same wish in any words: finish or release your tasks, log the
decisions not yet logged, run \`agent-context wrap "Where things stand, and what is next"\`, and say what was saved.`;
