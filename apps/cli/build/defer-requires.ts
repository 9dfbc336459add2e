const TOP_LEVEL_REQUIRE = /^(?:const|var) (\w+) = ((?:__import\w+\()?require\("[^"]+"\)\)?);$/gm;

/**
 * Makes each import load when it is first used. It serves the CommonJS that tsc and esbuild write, which only ever
 * reads members of an import, so that each use is `name.member`.
 */
export function deferRequires(source: string): string {
  const names: string[] = [];
  const declared = source.replace(TOP_LEVEL_REQUIRE, (_, name: string, load: string) => {
    names.push(name);
    return `let ${name}$loaded; const ${name} = () => (${name}$loaded ??= ${load});`;
  });
  if (names.length === 0) return source;
  return declared.replace(new RegExp(`(?<![\\w$]|[^.]\\.)(${names.join("|")})\\.(?=[\\w$])`, "g"), "($1()).");
}
