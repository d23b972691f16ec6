// Generates the two scripts in dist/, the tables in docs/ and the derived fields of script.json.
// With `--library`, also writes the directory for Roll20's one-click library.
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";
import { format, resolveConfig } from "prettier";

const { version, released } = JSON.parse(await readFile("package.json", "utf8"));

const metadataBundle = await build({
  stdin: {
    contents: `export { buildHelpGroups } from "./commands/admin/help.ts";
      export { COMMAND_GROUPS } from "./commands/registry.ts";
      export * from "./cards/setting-descriptions.ts";
      export { CONFLICTING_SCRIPTS } from "./roll20/conflicting-scripts.ts";
      export { DEFAULT_MARKER_TAGS, SETTINGS } from "./rules/settings.ts";`,
    resolveDir: "src",
  },
  bundle: true,
  format: "esm",
  write: false,
});
const {
  COMMAND_GROUPS,
  CONFLICTING_SCRIPTS,
  buildHelpGroups,
  DEFAULT_MARKER_TAGS,
  formatSettingRange,
  MARKER_DESCRIPTIONS,
  SETTING_DESCRIPTIONS,
  SETTINGS,
} = await import(`data:text/javascript,${encodeURIComponent(metadataBundle.outputFiles[0].text)}`);
const settings = Object.entries(SETTINGS).map(([key, { values }]) => ({
  key,
  values,
  range: formatSettingRange(key),
  description: SETTING_DESCRIPTIONS[key],
}));
const helpGroups = buildHelpGroups(COMMAND_GROUPS, ({ isButtonOnly }) => !isButtonOnly);
const getHelpEntries = (predicate) =>
  buildHelpGroups(COMMAND_GROUPS, predicate).flatMap(({ entries }) => entries);
const buttonOnlyEntries = getHelpEntries(({ isButtonOnly }) => isButtonOnly);

// The commands listed in the banner and on the library page. `!hk help` lists all commands.
const MAIN_COMMAND_NAMES = [
  "!hk",
  "!hk help",
  "!deathsave",
  "!shieldblock",
  "!hk init call",
  "!hk fix",
  "!hk undo",
  "!hk rest",
  "!hk config",
  "!hk check",
];
const mainCommands = MAIN_COMMAND_NAMES.flatMap((commandName) =>
  getHelpEntries(({ name }) => name === commandName),
);

function formatBannerSetting({ key, values, range, description }) {
  const choices = range ? `${values[0]}|${range}` : values.join("|");
  return `//   ${key} ${choices}: ${description}`;
}

// Line comments and `var` stay valid whatever script Roll20 concatenates before this one. Because
// code precedes it, esbuild's "use strict" is not a directive and affects no other script.
const banner = `// HardKnocks ${version}: additional death saves, Death Saves & Last Stands, shield block
// and skill initiative for D&D 5e. MIT licence. Built from TypeScript; edit the source, not this.
// Last updated: ${released}
//
// The main commands (!hk help lists and explains them all):
${mainCommands.map(({ usage }) => `//   ${usage}`).join("\n")}
//
// Settings, with the default first (change them in the game, with !hk settings):
${settings.map(formatBannerSetting).join("\n")}
//   marker-NAME: ${Object.keys(DEFAULT_MARKER_TAGS).join(", ")}
//
// Includes parts of valibot, copyright Fabian Hiller, MIT licence.
var API_Meta = API_Meta || {};
API_Meta.HardKnocks = { version: "${version}", offset: 0, lineCount: 0 };`;
const currentLineExpression = "parseInt(/:(\\d+):\\d+\\)?$/m.exec(new Error().stack)?.[1], 10)";

/** Bundles `entryPoint` into `dist/<name>.js`. `header` must define `API_Meta[name]`. */
async function buildScript({ name, entryPoint, header, globalName, plugins }) {
  const bundle = await build({
    entryPoints: [entryPoint],
    write: false,
    bundle: true,
    format: "iife",
    globalName,
    plugins,
    // Roll20 runs the file on an unknown Node version. `lib` in tsconfig.json matches `target`.
    target: "es2020",
    charset: "ascii",
    define: { VERSION: JSON.stringify(version) },
    preserveSymlinks: true,
    banner: {
      js: `${header}\nAPI_Meta.${name}.offset = ${currentLineExpression} - ${header.split("\n").length + 1};`,
    },
    footer: {
      js: `API_Meta.${name}.lineCount = ${currentLineExpression} - API_Meta.${name}.offset;`,
    },
  });
  // Indenting with tabs makes the script about 10% smaller to paste, and no less readable.
  const scriptSource = bundle.outputFiles[0].text
    .replaceAll("/* @__PURE__ */ ", "")
    .replace(/^(?: {2})+/gm, (indent) => "\t".repeat(indent.length / 2 - 1));
  await mkdir("dist", { recursive: true });
  await writeFile(`dist/${name}.js`, scriptSource);
}

// The card code imports modules of `rules` that define schemas, which would bundle valibot.
const omitUnusedRulesPlugin = {
  name: "omit-unused-rules",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/rules\// }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    })),
};

const selfTestBanner = `// HardKnocks self-test ${version}. MIT licence. Built from TypeScript; edit the source, not this.
// Last updated: ${released}
//
// Paste this beside HardKnocks in a copy of your game. Select a spare hero's linked token, and
// type !hk-selftest. Delete this script afterwards.
var API_Meta = API_Meta || {};
API_Meta.HardKnocksSelfTest = { version: "${version}", offset: 0, lineCount: 0 };`;

await buildScript({
  name: "HardKnocks",
  entryPoint: "src/main.ts",
  header: banner,
  globalName: "HardKnocks",
});
await buildScript({
  name: "HardKnocksSelfTest",
  entryPoint: "src/self-test/main.ts",
  header: selfTestBanner,
  plugins: [omitUnusedRulesPlugin],
});

async function rewriteFile(path, transform) {
  const text = transform(await readFile(path, "utf8"));
  await writeFile(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}

const formatCode = (text) => `\`${text.replaceAll("|", "\\|")}\``;
const formatTable = (header, rows) =>
  [header, header.map(() => "-"), ...rows].map((cells) => `|${cells.join("|")}|`).join("\n");
const formatCommandTable = (entries) =>
  formatTable(
    ["Command", "Who", "Does"],
    entries.map(({ usage, requiredRole, description }) => [
      formatCode(usage),
      requiredRole,
      description,
    ]),
  );

const SHARED_MARKER_CONFLICT = {
  problem: "uses some of our markers for other things, so each script takes the other's off.",
  remedy: "Click the buttons in `!hk check`, which choose unused markers for ours.",
};

/** Scripts that have the same conflict share a row. */
function formatConflictTable() {
  const scriptConflicts = CONFLICTING_SCRIPTS.flatMap(({ name, conflicts = [], getMarkers }) =>
    [...conflicts, ...(getMarkers ? [SHARED_MARKER_CONFLICT] : [])].map((conflict) => ({
      name,
      conflict,
    })),
  );
  const rows = [...Map.groupBy(scriptConflicts, ({ conflict }) => conflict)].map(
    ([{ problem, remedy, buttons = {} }, scripts]) => {
      const commands = Object.values(buttons).map(formatCode).join(" and ");
      return [
        scripts.map(({ name }) => name).join(", "),
        `${scripts.length > 1 ? "Each" : "It"} ${problem}`,
        commands ? `${remedy} To do so, type ${commands}.` : remedy,
      ];
    },
  );
  return formatTable(["Script", "Trouble", "What to do"], rows);
}

const generatedSections = {
  conflicts: formatConflictTable(),
  commands: helpGroups
    .map(({ title, entries }) => `### ${title}\n\n${formatCommandTable(entries)}`)
    .join("\n\n"),
  buttons: formatCommandTable(buttonOnlyEntries),
  settings: formatTable(
    ["Key", "Values, default first", "Sets"],
    settings.map(({ key, values, range, description }) => [
      formatCode(key),
      range ? `${formatCode(values[0])}, or any from ${range}` : values.map(formatCode).join(", "),
      description,
    ]),
  ),
  markers: formatTable(
    ["NAME", "Default", "Shown"],
    Object.entries(DEFAULT_MARKER_TAGS).map(([name, tag]) => [
      formatCode(name),
      formatCode(tag),
      MARKER_DESCRIPTIONS[name],
    ]),
  ),
};
for (const path of ["docs/commands.md", "docs/compatibility.md", "docs/scripting.md"])
  await rewriteFile(path, (text) =>
    text.replace(
      /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
      (_, start, name, end) => `${start}\n\n${generatedSections[name]}\n\n${end}`,
    ),
  );

const ONE_CLICK_SETTING_KEYS = [
  "death-rule",
  "saves",
  "rolls",
  "secret-saves",
  "shield-block",
  "initiative",
  "hp-bar",
];
await rewriteFile("script.json", (text) => {
  const manifest = JSON.parse(text);
  const [introduction] = manifest.description.split("\n\n## Commands");
  const commandLines = mainCommands.map(
    ({ usage, requiredRole, description }) => `- \`${usage}\` (${requiredRole}): ${description}`,
  );
  const useroptions = ONE_CLICK_SETTING_KEYS.map((name) => {
    const { values, description } = settings.find(({ key }) => key === name);
    return {
      name,
      type: "select",
      options: values,
      default: values[0],
      description: `${description}.`,
    };
  });
  const libraryText = `${introduction}\n\n## Commands\n\n${commandLines.join("\n")}`;
  const conflicts = CONFLICTING_SCRIPTS.map(({ name }) => name);
  return JSON.stringify(
    { ...manifest, version, description: libraryText, useroptions, conflicts },
    null,
    2,
  );
});

if (process.argv.includes("--library")) {
  await rm("library", { recursive: true, force: true });
  await cp("script.json", "library/HardKnocks/script.json");
  await cp("dist/HardKnocks.js", "library/HardKnocks/HardKnocks.js");
  await cp("dist/HardKnocks.js", `library/HardKnocks/${version}/HardKnocks.js`);
}
