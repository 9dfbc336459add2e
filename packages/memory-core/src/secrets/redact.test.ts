import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { containsSecret, redactSecrets } from "./redact.js";

// Keys are assembled here, so that no scanner finds one in the repository.
const fill = (length: number, alphabet = "aB3dE6gH9jK2mN5pQ8") => "".padEnd(length, alphabet);
const armour = (edge: string) => `-----${edge} RSA ${"PRIVATE"} KEY-----`;
const keyLines = [fill(64), fill(64), `${fill(22)}==`];

const KEYS = [
  ["aws-access-key", `AKIA${fill(16, "Q7W2")}`],
  ["github-token", `ghp_${fill(36)}`],
  ["github-token", `github_pat_${fill(22)}_${fill(59)}`],
  ["gitlab-token", `glpat-${fill(20)}`],
  ["anthropic-key", `sk-ant-api03-${fill(40)}-${fill(50)}`],
  ["openai-key", `sk-${fill(48)}`],
  ["openai-key", `sk-proj-${fill(30)}_${fill(60)}`],
  ["google-api-key", `AIza${fill(35)}`],
  ["google-oauth-token", `ya29.${fill(80)}`],
  ["slack-token", `xoxb-${fill(12, "123")}-${fill(24)}`],
  ["stripe-key", `sk_live_${fill(24)}`],
  ["npm-token", `npm_${fill(36)}`],
  ["pypi-token", `pypi-AgE${fill(80)}`],
  ["hugging-face-token", `hf_${fill(34)}`],
  ["groq-key", `gsk_${fill(52)}`],
  ["xai-key", `xai-${fill(80)}`],
  ["sendgrid-key", `SG.${fill(22)}.${fill(43)}`],
  ["docker-token", `dckr_pat_${fill(27)}`],
  ["digitalocean-token", `dop_v1_${fill(64, "a1")}`],
  ["shopify-token", `shpat_${fill(32, "a1")}`],
  ["linear-key", `lin_api_${fill(40)}`],
  ["vault-token", `hvs.${fill(90)}`],
  ["age-key", `AGE-SECRET-KEY-1${fill(58, "Q7")}`],
  ["jwt", `eyJ${fill(20)}.eyJ${fill(40)}.${fill(43)}`],
  ["private-key", [armour("BEGIN"), ...keyLines, armour("END")].join("\r\n")],
  ["private-key", [armour("BEGIN"), ...keyLines, armour("END")].join("\\n")],
  ["private-key", [armour("BEGIN"), "Proc-Type: 4,ENCRYPTED", "", ...keyLines, armour("END")].join("\n")],
  ["private-key", [armour("BEGIN"), ...keyLines].join("\n")],
] as const;

/** `§` stands where the secret is. */
const IN_CONTEXT = [
  ["postgres://app:§@db.test:5432/app", "swordfish", "url-password"],
  ["redis://:§@cache.test", "p@ss:w0rd#", "url-password"],
  ["https://hooks.slack.com/services/§", `T0123/B0123/${fill(24)}`, "slack-webhook"],
  ["https://discord.com/api/webhooks/§", `${fill(18, "12")}/${fill(68)}`, "discord-webhook"],
  ['curl -H "Authorization: Bearer §" api.test', fill(30), "authorization"],
  ['{"Authorization": "Basic §"}', btoa("app:open"), "authorization"],
  ["Send Bearer §.", fill(30), "authorization"],
  ["DB_PASSWORD=§\r\nPORT=1", "swordfish", "password"],
  ["export PGPASSWORD='§'", "correct horse battery", "password"],
  ["  POSTGRES_PASSWORD: §\n", "swordfish", "password"],
  ["password: § # staging", "hunter2", "password"],
  ['{"password":"§","user":"app"}', 'sword\\"fish', "password"],
  ['"{\\"password\\": \\"§\\"}"', "swordfish", "password"],
  ['config["password"] = "§"', "swordfish", "password"],
  ['const password: string = "§";', "swordfish", "password"],
  ["mysql --password=§ app", "swordfish", "password"],
  ["login --password § now", "hunter2", "password"],
  ["Server=db;Pwd=§;Database=app", "Tr0ub4dor&3", "password"],
  ["JWT_SECRET=§", "keyboardcat", "secret"],
  ["aws_secret_access_key = §", `${fill(20)}/${fill(19)}`, "secret"],
  ["X-Api-Key: §", fill(32, "0a1b"), "secret"],
  ["{ clientSecret: '§' }", fill(24), "secret"],
  ["https://api.test/?token=none&access_token=§&page=2", fill(24), "token"],
  ["//registry.test/:_authToken=§", fill(24), "token"],
  ["GITHUB_TOKEN=§", `ghp_${fill(36)}`, "github-token"],
  ["https://app:§@git.test/app", `ghp_${fill(36)}`, "github-token"],
] as const;

const ORDINARY = [
  "token: the lexer's unit",
  "Bearer tokens expire",
  "Use Bearer authentication/authorization here",
  "Authorization: Bearer $TOKEN",
  "Authorization: Bearer <token>",
  "Authorization: Basic authentication is off",
  "password = process.env.PW",
  "password = hashedPassword2;",
  "connect(password=args.password)",
  'password: "Enter your password"',
  "password: argon2id, 12 rounds",
  "Reset password: users get an e-mail",
  "password: 8-character minimum",
  "if (password === other1234) return",
  "token: string",
  "private_key: ed25519.Ed25519PrivateKey",
  "user_pass = '%s:%s' % pair",
  "secret: Uint8Array",
  "secret: tls-cert-v2",
  "token = oauth2Client.getAccessToken2()",
  'token: "identifier"',
  "MAX_TOKEN=4096",
  "API_KEY=your-key-here",
  "API_KEY=$OPENAI_API_KEY",
  "DB_PASSWORD=$(cat file)",
  "DB_PASSWORD=/run/secrets/db",
  "DB_PASSWORD=\nPORT=5432",
  "PASSWORD=********",
  "Pass --password before the host",
  "postgres://user:password@localhost/app",
  "http://localhost:3000/@scope/name",
  "http://localhost:3000?to=app@mail.test",
  "ssh://git@git.test:22/app",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
  "550e8400-e29b-41d4-a716-446655440000",
  "task-sk-1",
  "task-3f786850e387550fdab836ed7e6dc881de23001b",
  "sk-admin-panel-redesign-for-the-new-release",
  "fix-token:refresh",
  "fix-password:reset2fa",
  `Keys start with ${armour("BEGIN")} and end with ${armour("END")}.`,
];

describe("redactSecrets", () => {
  it.each(KEYS)("replaces a %s", (kind, key) => {
    for (const [before, after] of [
      ["", ""],
      ["Use (", ") there"],
      ['"one\\n', '"'],
    ]) {
      expect(redactSecrets(before + key + after)).toEqual({
        text: `${before}[REDACTED:${kind}]${after}`,
        count: 1,
      });
    }
    expect(containsSecret(key)).toBe(true);
  });

  it.each(IN_CONTEXT)("replaces only the secret in %j", (context, secret, kind) => {
    expect(redactSecrets(context.split("§").join(secret))).toEqual({
      text: context.replace("§", `[REDACTED:${kind}]`),
      count: 1,
    });
  });

  it.each(ORDINARY)("leaves %j alone", (text) => {
    expect(redactSecrets(text)).toEqual({ text, count: 0 });
    expect(containsSecret(text)).toBe(false);
  });

  it("counts each secret of a mixed text once, and none on a second pass", () => {
    const line = fc.oneof(
      fc.constantFrom(...KEYS).map(([, key]) => ({ text: key, secrets: 1 })),
      fc.constantFrom(...IN_CONTEXT).map(([text, key]) => ({ text: text.split("§").join(key), secrets: 1 })),
      fc.constantFrom(...ORDINARY).map((text) => ({ text, secrets: 0 })),
    );
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const once = redactSecrets(lines.map(({ text }) => text).join("\n; "));
        expect(once.count).toBe(lines.filter(({ secrets }) => secrets).length);
        expect(redactSecrets(once.text)).toEqual({ text: once.text, count: 0 });
      }),
    );
  });

  it.each([
    ["", "token="],
    ["", "eyJ-"],
    ["", "://a:"],
    ["", `${armour("BEGIN")} `],
    ["password='", " "],
    ["ghp_", "a"],
    ["Bearer ", "a."],
  ])("finds a key after 8 MiB of %j then %j repeated", (start, unit) => {
    const { text } = redactSecrets(`${start}${fill(8 * 2 ** 20, unit)}\nnpm_${fill(36)}`);
    expect(text.slice(-21)).toBe("\n[REDACTED:npm-token]");
  });
});
