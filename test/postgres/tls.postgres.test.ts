import { execFileSync } from "node:child_process";
import { appendFileSync, chownSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Scene } from "../../packages/memory-core/src/scene.test-support.js";
import { PostgresServer } from "../support/postgres-server.js";

test("each TLS mode checks what it promises, and a setting that cannot work is named", async () => {
  const scene = new Scene();
  const server = await PostgresServer.start(["fsync = off"]);
  onTestFinished(() => server.dispose());
  const data = join(server.folder, "data");
  const certify = (name: string) => {
    const [key, certificate] = [join(data, `${name}.key`), join(data, `${name}.crt`)];
    const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=${name}`;
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
    chownSync(key, statSync(data).uid, statSync(data).gid);
    return certificate;
  };
  const [own, other] = [certify("server"), certify("other")];
  appendFileSync(join(data, "postgresql.conf"), "ssl = on\n");
  server.control("restart");

  const outcomes = {
    "sslmode=prefer": "works",
    "sslmode=require": "works",
    [`sslmode=require&sslrootcert=${other}`]: "STORE_UNREACHABLE",
    [`sslmode=verify-ca&sslrootcert=${own}`]: "works",
    [`sslmode=verify-ca&sslrootcert=${other}`]: "STORE_UNREACHABLE",
    // The certificate names another host.
    [`sslmode=verify-full&sslrootcert=${own}`]: "STORE_UNREACHABLE",
    [`sslrootcert=${own}`]: "STORE_UNREACHABLE",
    "sslmode=verify-full": "STORE_UNREACHABLE",
    "sslmode=verify-ca": "BAD_INPUT",
    "sslmode=allow": "BAD_INPUT",
    [`sslmode=verify-full&sslrootcert=${own}.missing`]: "BAD_INPUT",
  };
  for (const [settings, expected] of Object.entries(outcomes)) {
    const memory = await scene.open({ env: { YD_DATABASE_URL: `${server.url}?${settings}` } });
    const outcome = await memory.knowledge.set("deploys", "Tuesdays").then(
      () => "works",
      ({ code }) => code,
    );
    expect(outcome, settings).toBe(expected);
  }
});
