import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

/** Launches the executable in the environment variable `CHROMIUM`, or `chromium` on the `PATH`. */
export function launchBrowser(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
