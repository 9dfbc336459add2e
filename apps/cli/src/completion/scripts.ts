import { shellWord } from "@yardmaster/memory-core/app-support";
import { TOPICS } from "../catalogue.js";
import type { Offer, Offers } from "./offers.js";

// Each script is the table of offers and the same walk over the words before the cursor: a word that leads to a
// place goes there, the word after a flag's place is its value, and after `--` the line is no longer ours.

const PROGRAMS = ["yd", ...Object.keys(TOPICS).map((topic) => `agent-${topic}`)];

/** Places with the same offers share a row, which keeps a script small. */
function rows(offers: Offers, spell: (offer: Offer) => string): [offered: string, places: string[]][] {
  const places = new Map<string, string[]>();
  for (const [place, offered] of offers) {
    const spelt = offered.map(spell).join(" ");
    places.set(spelt, [...(places.get(spelt) ?? []), place]);
  }
  return [...places];
}

/** A function for bash and zsh that sets `offers`, and fails where there is no such place. */
function lookUp(offers: Offers, spell: (offer: Offer) => string): string {
  const cases = rows(offers, (offer) => shellWord(spell(offer))).map(
    ([offered, places]) => `    ${places.map(shellWord).join(" | ")}) offers=(${offered}) ;;`,
  );
  return `_yd_offers() {
  case $1 in
${cases.join("\n")}
    *) return 1 ;;
  esac
}`;
}

/** It needs neither the bash-completion package nor a bash newer than the 3.2 of macOS. */
function bash(offers: Offers): string {
  return `${lookUp(offers, ({ word }) => word)}

_yd() {
  local place=\${1##*/} typed=\${COMP_WORDS[COMP_CWORD]#=} before= word offers
  place=\${place/#agent-/yd }
  COMPREPLY=()
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == -- ]]; then return
    elif [[ $word == = ]]; then continue # bash splits --flag=value into three words
    elif [[ $place == *" --"* ]]; then place=\${place% --*}
    elif _yd_offers "$place $word"; then place="$place $word"
    fi
  done
  _yd_offers "$place" || return 0
  [[ $typed == *,* ]] && before=\${typed%,*},
  for word in \${offers[@]+"\${offers[@]}"}; do
    [[ $word == -* && $typed != -* ]] && continue
    [[ $before$word == "$typed"* ]] && COMPREPLY+=("$before$word")
  done
  return 0
}

complete -o default -F _yd ${PROGRAMS.join(" ")}
`;
}

function zsh(offers: Offers): string {
  return `#compdef ${PROGRAMS.join(" ")}

${lookUp(offers, ({ word, summary }) => (summary ? `${word}:${summary}` : word))}

_yd() {
  local place=\${service/#agent-/yd } word
  local -a offers
  for word in "\${(@)words[2,CURRENT-1]}"; do
    if [[ $word == -- ]]; then _files; return
    elif [[ $place == *" --"* ]]; then place=\${place% --*}
    elif _yd_offers "$place $word"; then place="$place $word"
    fi
  done
  if [[ $PREFIX == --*=* ]]; then
    place="$place \${PREFIX%%=*}"
    compset -P 1 '*='
  fi
  _yd_offers "$place" || return
  [[ $PREFIX == -* ]] || offers=(\${offers:#-*})
  (( $#offers )) && compset -P '*,'
  _describe yd offers || _files
}

# Loaded from $fpath, this file is the body of _yd. Sourced, it has only to say what it completes.
if [[ $funcstack[1] == _yd ]]; then _yd "$@"; else compdef _yd ${PROGRAMS.join(" ")}; fi
`;
}

function fish(offers: Offers): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const cases = rows(offers, ({ word, summary }) => `${word}\\t${quoted(summary)}`).map(
    ([offered, places]) =>
      `        case ${places.map(quoted).join(" ")}\n            ${offered ? `printf '%s\\n' ${offered}` : "true"}`,
  );
  return `function __yd_offers
    switch $argv[1]
${cases.join("\n")}
        case '*'
            return 1
    end
end

function __yd_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l place (string replace -r '.*/' '' -- $words[1] | string replace agent- 'yd ')
    for word in $words[2..] (string match -r -- '^--[^=]+(?==)' $typed)
        if test "$word" = --
            return 1
        else if string match -q -- '* --*' $place
            set place (string replace -r ' --.*' '' -- $place)
        else if __yd_offers "$place $word" >/dev/null
            set place "$place $word"
        end
    end
    set -l before (string match -r -- '^.*[=,]' $typed)
    set -l offers (__yd_offers $place)
    string match -qr -- '^-[^=]*$' $typed; or set offers (string match -v -- '-*' $offers)
    set -q offers[1]; and printf '%s\\n' "$before"$offers
end

for program in ${PROGRAMS.join(" ")}
    complete -c $program -f -n '__yd_complete >/dev/null' -a '(__yd_complete)'
end
`;
}

function powershell(offers: Offers): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  const entries = [...offers].map(
    ([place, offered]) => `    ${quoted(place)} = @(${offered.map(({ word }) => quoted(word)).join(", ")})`,
  );
  return `Register-ArgumentCompleter -Native -CommandName ${PROGRAMS.join(", ")} -ScriptBlock {
  param($typed, $line, $cursor)
  $offers = @{
${entries.join("\n")}
  }
  $program, $words = $line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text }
  $place = [IO.Path]::GetFileNameWithoutExtension($program) -replace '^agent-', 'yd '
  foreach ($word in $words) {
    if ($word -eq '--') { return }
    elseif ($place -like '* --*') { $place = $place -replace ' --.*' }
    elseif ($offers.ContainsKey("$place $word")) { $place = "$place $word" }
  }
  $offers[$place] | Where-Object { $_ -and $_.StartsWith($typed) -and ($typed -like '-*' -or $_ -notlike '-*') }
}
`;
}

export const SCRIPTS = { bash, zsh, fish, powershell };
