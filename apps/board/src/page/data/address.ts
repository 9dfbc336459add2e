/** An address on the board's server, with the token of the link that opened this page. */
export function addressOf(path: string, words: readonly string[] = []): string {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  return `${path}?${new URLSearchParams([["token", token], ...words.map((word) => ["word", word])])}`;
}
