/** The topics that session-wrap makes unasked, each with a heading and a placeholder. */
export const STUB_TOPICS = ["architecture", "conventions", "known-issues", "tech-stack"];

const STUB = /^# .*\n+## Overview\n+Add content here\.\.\.(?:\n+|$)/;

/** What has been written in a topic, which for an untouched stub is nothing. */
export function withoutStub(body: string): string {
  return body.replace(STUB, "");
}
