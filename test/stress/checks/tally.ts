/** One invariant: how many cases of it were looked at, and which of them broke it. */
export class Tally {
  checked = 0;
  readonly violations: string[] = [];

  constructor(readonly invariant: string) {}

  expect(holds: boolean, violation: () => string): void {
    this.checked++;
    if (!holds) this.violations.push(violation());
  }
}

/** An invariant of which no case was looked at has not been shown to hold. */
export function violationsIn(tallies: readonly Tally[]): string[] {
  return tallies.flatMap(({ invariant, checked, violations }) =>
    (checked === 0 ? ["nothing was checked"] : violations).map((violation) => `${invariant}: ${violation}`),
  );
}
