// Builds the practice page as one file that needs no server and no network.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { BUILT_SCRIPT } from "../driver/node-host.ts";
import { PRACTICE_HTML_FILE } from "./server.ts";

async function bundleFile(entryPoint: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entryPoint],
    bundle: true,
    target: "es2022",
    // Paths appear in comments, and must not depend on where the packages are kept.
    preserveSymlinks: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function renderInlineElement(tag: string, text: string, attributes = ""): string {
  if (new RegExp(`</${tag}|<!--`, "i").test(text))
    throw new Error(`This text would break out of its <${tag}>: ${text.slice(0, 60)}`);
  return `<${tag}${attributes}>\n${text}</${tag}>`;
}

const inlineElements = [
  renderInlineElement("style", await bundleFile("style.css")),
  renderInlineElement("script", BUILT_SCRIPT, ' type="text/plain" id="mod-script"'),
  renderInlineElement("script", await bundleFile("page.ts"), ' type="module"'),
];
const template = await readFile(new URL("index.html", import.meta.url), "utf8");
await writeFile(
  PRACTICE_HTML_FILE,
  template.replace(/<!-- built.*-->/, () => inlineElements.join("\n")),
);
