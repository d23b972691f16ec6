import * as v from "valibot";

interface SettingDefinition {
  /** The default comes first. */
  values: readonly [string, ...string[]];
  /** `values` are consecutive integers, too many to list. */
  isRange?: true;
}

const MIN_DC = 2;
const MAX_DC = 20;

/** Returns `defaultDc`, followed by every other DC from `MIN_DC` to `MAX_DC`. */
function listDcValues(defaultDc: number): [string, ...string[]] {
  const allDcs = Array.from({ length: MAX_DC - MIN_DC + 1 }, (_, index) => MIN_DC + index);
  return [String(defaultDc), ...allDcs.filter((dc) => dc !== defaultDc).map(String)];
}

const TOGGLE_VALUES = ["on", "off"] as const;

export const SETTINGS = {
  "death-rule": { values: ["additional", "last-stand", "standard", "off"] },
  saves: { values: ["3", "0", "1", "2", "4", "5", "6"] },
  "immediate-save": { values: ["4", "3"] },
  healing: { values: ["add", "from-zero"] },
  "save-dc": { values: listDcValues(10), isRange: true },
  "check-dc": { values: listDcValues(12), isRange: true },
  rolls: { values: ["ask", "auto"] },
  "secret-saves": { values: ["off", "on", "blind"] },
  "shield-block": { values: TOGGLE_VALUES },
  "block-offers": { values: ["on", "all", "off"] },
  initiative: { values: TOGGLE_VALUES },
  "temp-hp": { values: TOGGLE_VALUES },
  overheal: { values: ["off", "on"] },
  "mark-monsters": { values: TOGGLE_VALUES },
  "odd-point": { values: ["wielder", "shield"] },
  "hp-bar": { values: ["1", "2", "3", "4"] },
  "shield-bar": { values: ["none", "1", "2", "3", "4"] },
} as const satisfies Record<string, SettingDefinition>;

export const DEFAULT_MARKER_TAGS = {
  unconscious: "sleepy",
  failures: "skull",
  successes: "angel-outfit",
  carried: "broken-heart",
  stable: "chained-heart",
  downed: "pummeled",
  saves: "half-heart",
  "last-stand": "aura",
  spent: "death-zone",
  prone: "back-pain",
  "shield-broken": "broken-shield",
  "shield-destroyed": "edge-crack",
  dead: "dead",
} as const;

export type SettingKey = keyof typeof SETTINGS;
export type MarkerName = keyof typeof DEFAULT_MARKER_TAGS;
export type Settings = {
  [Key in SettingKey]: (typeof SETTINGS)[Key]["values"][number];
} & Record<`marker-${MarkerName}`, string>;

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];
export const MARKER_NAMES = Object.keys(DEFAULT_MARKER_TAGS) as MarkerName[];

export type RuleToggleKey = "death-rule" | "shield-block" | "initiative";

/** Roll20 puts a comma between markers, and an @ before a badge. */
export const MarkerTag = v.pipe(v.string(), v.regex(/^[^,@]+$/));

const schemaEntries = Object.fromEntries<v.GenericSchema>([
  ...Object.entries(SETTINGS).map(
    ([key, { values }]) => [key, v.optional(v.picklist(values), values[0])] as const,
  ),
  ...Object.entries(DEFAULT_MARKER_TAGS).map(
    ([name, tag]) => [`marker-${name}`, v.optional(MarkerTag, tag)] as const,
  ),
]);
export const Settings = v.object(schemaEntries) as unknown as v.GenericSchema<Settings>;
export const DEFAULT_SETTINGS = v.parse(Settings, {});

export const isRangeSetting = (key: SettingKey): boolean =>
  !!(SETTINGS[key] as SettingDefinition).isRange;

const DC_KEYS = { "death-save": "save-dc", constitution: "check-dc" } as const;

/** The DC that `settings` gives `rollType`, or the default DC if `settings` is omitted. */
export const getDcSetting = (rollType: keyof typeof DC_KEYS, settings = DEFAULT_SETTINGS): number =>
  Number(settings[DC_KEYS[rollType]]);
