import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { ErrorCode } from "@yardmaster/memory-core";
import { asYardmasterError } from "@yardmaster/memory-core/app-support";

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
  headers?: OutgoingHttpHeaders;
}

/** Even if stored text were taken for markup, it could run nothing and reach no other host. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

export const SAFE_HEADERS: OutgoingHttpHeaders = {
  "content-security-policy": POLICY.join("; "),
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  BAD_INPUT: 400,
  LIMIT_EXCEEDED: 400,
  NOT_FOUND: 404,
  STORE_BUSY: 503,
  STORE_UNREACHABLE: 503,
};

export function jsonReply(value: unknown, status = 200): Reply {
  return { status, type: "application/json", body: JSON.stringify(value ?? null) };
}

export function errorReply(thrown: unknown): Reply {
  const error = asYardmasterError(thrown);
  return jsonReply({ error }, HTTP_STATUS[error.code] ?? 500);
}

export function send(response: ServerResponse, { status, type, body, headers }: Reply): void {
  response
    .writeHead(status, { ...SAFE_HEADERS, ...headers, "content-type": `${type}; charset=utf-8` })
    .end(body);
}
