// Runs the integration tests under the quirks of a self-test's report.
// Usage: npm run replay -- REPORT_FILE [arguments for vitest, in place of test/integration]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseReportedQuirks, type ReportedQuirks } from "./self-test-report.ts";

const USAGE_EXIT_CODE = 2;

function readReportOrExit(path: string | undefined): ReportedQuirks {
  try {
    if (!path) throw new Error("Usage: npm run replay -- REPORT_FILE");
    return parseReportedQuirks(readFileSync(path, "utf8"));
  } catch (error) {
    console.error((error as Error).message);
    process.exit(USAGE_EXIT_CODE);
  }
}

const [reportPath, ...vitestArguments] = process.argv.slice(2);
const { quirks, unknownNames } = readReportOrExit(reportPath);
console.log("Replaying under", quirks);
if (unknownNames.length) console.log(`The simulator has no quirk ${unknownNames.join(", ")}.`);

const { status } = spawnSync(
  "npx",
  ["vitest", "run", ...(vitestArguments.length ? vitestArguments : ["test/integration"])],
  { stdio: "inherit", env: { ...process.env, REPORTED_QUIRKS: JSON.stringify(quirks) } },
);
process.exit(status ?? 1);
