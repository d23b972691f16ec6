import { basename } from "node:path";
import { defineConfig } from "oxlint";

const ROLL20_GLOBALS = `state globalconfig on log randomInteger playerIsGM sendChat setTimeout
  clearTimeout Campaign getObj findObjs filterObjs getAllObjs createObj getAttrByName getSheetItem
  setSheetItem getComputed setComputed globalThis _ ApplyDamage ChatSetAttr CombatMaster DeathTracker
  GroupInitiative HealthColors ScriptCards SmartAoE StatusInfo TokenMod TurnMarker
  HardKnocks`.split(/\s+/);

/** The other layers that each layer may import. */
const LAYERS = {
  util: [],
  rules: ["util"],
  cards: ["util", "rules"],
  roll20: ["util", "rules"],
  state: ["util", "rules", "roll20"],
  sheets: ["util", "rules", "roll20", "state"],
  engine: ["util", "rules", "roll20", "state", "sheets", "cards"],
  commands: ["util", "rules", "roll20", "state", "sheets", "cards", "engine"],
  events: ["util", "rules", "roll20", "state", "sheets", "cards", "engine", "commands"],
  "self-test": ["util", "rules", "roll20", "sheets", "cards"],
};

/** Modules that only their own layer may import. */
const PRIVATE_IMPORTS = [
  { regex: "/state/stored\\.ts$", message: "Each part of the state has its own file in state/." },
  {
    group: ["**/sheets/*/**", "!**/sheets/rolls/**"],
    message: "Only sheets/ distinguishes one sheet from another.",
  },
];

/** Each module may import only those before it, not even a type of a later one. */
const ENGINE_ORDER = [
  "input/sheet-edits",
  "input/external-edits",
  "jobs/job",
  "jobs/queue",
  "combat/turns",
];

function getLaterModulesPattern(module) {
  const laterNames = ENGINE_ORDER.slice(ENGINE_ORDER.indexOf(module)).map((path) => basename(path));
  return {
    regex: `/(${laterNames.join("|")})\\.ts$`,
    message: `The engine's order is: ${ENGINE_ORDER.join(", ")}.`,
  };
}

function getOtherLayersPattern(layer) {
  const allowed = LAYERS[layer];
  const others = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  return {
    regex: `^(\\.\\./)+((${others.join("|")})/|main\\.ts$)`,
    message: `${layer}/ may import only: ${allowed.join(", ") || "itself"}.`,
  };
}

const restrictImports = (glob, ...patterns) => ({
  files: [glob],
  rules: { "no-restricted-imports": ["error", { patterns: [...PRIVATE_IMPORTS, ...patterns] }] },
});

const enableRules = (names) =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, "error"]),
  );

/** The recommended rules of ESLint and typescript-eslint that need no type information. */
const SYNTAX_RULES = enableRules(`
  no-array-constructor no-case-declarations no-empty no-fallthrough no-prototype-builtins
  no-regex-spaces no-unexpected-multiline no-var prefer-const prefer-rest-params
  prefer-spread typescript/ban-ts-comment typescript/no-empty-object-type typescript/no-explicit-any
  typescript/no-namespace typescript/no-require-imports typescript/no-unnecessary-type-constraint
  typescript/no-unsafe-function-type`);

/** typescript-eslint's recommended rules that need types, which only the source must declare. */
const TYPE_AWARE_RULES = `
  typescript/await-thenable typescript/no-array-delete typescript/no-base-to-string
  typescript/no-duplicate-type-constituents typescript/no-floating-promises
  typescript/no-for-in-array typescript/no-implied-eval typescript/no-misused-promises
  typescript/no-redundant-type-constituents typescript/no-unnecessary-type-assertion
  typescript/no-unsafe-argument typescript/no-unsafe-assignment typescript/no-unsafe-call
  typescript/no-unsafe-enum-comparison typescript/no-unsafe-member-access
  typescript/no-unsafe-return typescript/no-unsafe-unary-minus typescript/only-throw-error
  typescript/prefer-promise-reject-errors typescript/restrict-plus-operands
  typescript/restrict-template-expressions typescript/unbound-method`;

export default defineConfig({
  ignorePatterns: ["dist", "library"],
  plugins: ["typescript", "import", "oxc"],
  // `npm run lint` passes `--type-aware` for src alone, since tests declare no types.
  categories: { correctness: "error" },
  rules: { ...SYNTAX_RULES, complexity: ["error", 15] },
  overrides: [
    { files: ["*.mjs"], env: { node: true }, rules: { "no-undef": "error" } },
    {
      files: ["src/**/*.ts"],
      rules: {
        ...enableRules(TYPE_AWARE_RULES),
        "import/no-cycle": "error",
        "typescript/explicit-module-boundary-types": "error",
        "no-unused-vars": ["error", { ignoreRestSiblings: true }],
        "no-restricted-globals": ["error", ...ROLL20_GLOBALS],
      },
    },
    { files: ["src/roll20/**"], rules: { "no-restricted-globals": "off" } },
    ...Object.keys(LAYERS).map((layer) =>
      restrictImports(`src/${layer}/**/*.ts`, getOtherLayersPattern(layer)),
    ),
    ...ENGINE_ORDER.map((module) =>
      restrictImports(
        `src/engine/${module}.ts`,
        getOtherLayersPattern("engine"),
        getLaterModulesPattern(module),
      ),
    ),
    restrictImports("src/self-test/**/*.ts", getOtherLayersPattern("self-test"), {
      group: ["**/sheets/*", "!**/sheets/links.ts"],
      message: "The rest of sheets/ depends on HardKnocks' state.",
    }),
    restrictImports("src/main.ts"),
  ],
});
