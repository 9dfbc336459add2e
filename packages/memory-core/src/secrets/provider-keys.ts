import type { Rule, Span } from "./rule.js";
import { tailOf } from "./rule.js";
import { looksGenerated } from "./values.js";

/** For prefixes that also begin ordinary names, such as `sk-learn-upgrade-for-the-ranker`. */
function ifGenerated(match: RegExpExecArray): Span | undefined {
  return looksGenerated(match[0]) ? tailOf(match, match[0]) : undefined;
}

/** Keys that their issuer's prefix gives away. Where two rules match at one place, the first names it. */
export const PROVIDER_KEYS: readonly Rule[] = [
  {
    kind: "aws-access-key",
    keywords: ["akia", "asia"],
    pattern: /(?<![A-Z\d])A[KS]IA[A-Z\d]{16}(?![A-Z\d])/g,
  },
  {
    kind: "github-token",
    keywords: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_"],
    pattern: /gh[pousr]_[A-Za-z\d]{30}[A-Za-z\d]*/g,
  },
  { kind: "github-token", keywords: ["github_pat_"], pattern: /github_pat_[A-Za-z\d]{20}\w*/g },
  {
    kind: "gitlab-token",
    keywords: ["glpat-", "gldt-", "glrt-", "glptt-", "gloas-"],
    pattern: /gl(?:pat|dt|rt|ptt|oas)-[\w-]{20}[\w-]*(?:\.\w\w\.[a-z\d]{9})?/g,
    locate: ifGenerated,
  },
  {
    kind: "anthropic-key",
    keywords: ["sk-ant-"],
    pattern: /sk-ant-[a-z]{3,5}\d\d-[\w-]{20}[\w-]*/g,
  },
  {
    kind: "openai-key",
    keywords: ["sk-"],
    pattern:
      /(?<=^|[^A-Za-z\d]|\\[nrt])sk-(?:(?:proj|svcacct|admin|ant|or-v1)-[\w-]{20}[\w-]*|[A-Za-z\d]{20}[\w-]*)/g,
    locate: ifGenerated,
  },
  { kind: "google-api-key", keywords: ["aiza"], pattern: /AIza[\w-]{35}[\w-]*/g },
  {
    kind: "google-oauth-token",
    keywords: ["ya29.", "gocspx-"],
    pattern: /(?:ya29\.(?:c\.)?|GOCSPX-)[\w-]{24}[\w-]*/g,
  },
  {
    kind: "slack-token",
    keywords: ["xox", "xapp-"],
    pattern: /(?:xox[abeoprs]|xapp)-\d[A-Za-z\d-]{10}[A-Za-z\d-]*/g,
  },
  {
    kind: "slack-webhook",
    keywords: ["hooks.slack.com"],
    pattern: /(?<=hooks\.slack\.com\/services\/)T\w{2,15}\/B\w{2,15}\/\w{20}\w*/g,
  },
  {
    kind: "discord-webhook",
    keywords: ["/api/webhooks/"],
    pattern: /(?<=discord(?:app)?\.com\/api\/webhooks\/)\d{17,20}\/[\w-]{60}[\w-]*/g,
  },
  {
    kind: "stripe-key",
    keywords: ["k_live_", "k_test_", "whsec_"],
    pattern: /(?<=^|[^A-Za-z\d]|\\[nrt])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16}[A-Za-z\d]*/g,
  },
  { kind: "npm-token", keywords: ["npm_"], pattern: /npm_[A-Za-z\d]{36}[A-Za-z\d]*/g },
  { kind: "pypi-token", keywords: ["pypi-age"], pattern: /pypi-AgE[\w-]{50}[\w-]*/g },
  { kind: "hugging-face-token", keywords: ["hf_"], pattern: /hf_[A-Za-z\d]{34}[A-Za-z\d]*/g },
  { kind: "groq-key", keywords: ["gsk_"], pattern: /gsk_[A-Za-z\d]{48}[A-Za-z\d]*/g },
  { kind: "xai-key", keywords: ["xai-"], pattern: /xai-[A-Za-z\d]{60}[A-Za-z\d]*/g },
  { kind: "sendgrid-key", keywords: ["sg."], pattern: /SG\.[\w-]{22}\.[\w-]{43}[\w-]*/g },
  { kind: "docker-token", keywords: ["dckr_pat_"], pattern: /dckr_pat_[\w-]{27}[\w-]*/g },
  { kind: "digitalocean-token", keywords: ["_v1_"], pattern: /do[opr]_v1_[a-f\d]{64}/g },
  { kind: "shopify-token", keywords: ["shp"], pattern: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/g },
  { kind: "linear-key", keywords: ["lin_api_"], pattern: /lin_api_[A-Za-z\d]{40}/g },
  { kind: "vault-token", keywords: ["hvs."], pattern: /hvs\.[\w-]{24}[\w-]*/g, locate: ifGenerated },
  { kind: "age-key", keywords: ["age-secret-key-"], pattern: /AGE-SECRET-KEY-1[A-Z\d]{58}/g },
];
