import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandReference } from "../src/help/reference.js";

writeFileSync(join(import.meta.dirname, "../../../docs/commands.md"), await commandReference());
