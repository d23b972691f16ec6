import { isRangeSetting, type MarkerName, type SettingKey, SETTINGS } from "../rules/settings.ts";

export const SETTING_DESCRIPTIONS: Record<SettingKey, string> = {
  "death-rule": "What happens to a hero at 0 HP",
  saves: "Death Saves that a hero starts with, under last-stand",
  "immediate-save": "The first knock-down that brings an extra save, under additional",
  healing: "Whether healing counts up from negative HP or from 0, under last-stand",
  "save-dc": "The DC of a death save",
  "check-dc": "The DC of the Constitution check, under last-stand",
  rolls: "Whether players or the script roll saves and checks",
  "secret-saves":
    "Who sees results and counts. With on, only the GM and the hero's player. With blind, only the GM sees a death save",
  "shield-block": "The shield block rule",
  "block-offers":
    "Whether a hit brings a Shield block button. With all, it does for monsters with shields too",
  initiative: "The skill initiative rule",
  "temp-hp": "Temporary HP absorbs damage first",
  overheal: "Typed healing can take a hero above the maximum HP",
  "mark-monsters": "Monsters at 0 HP get the dead marker",
  "odd-point": "Who takes the odd point of a blocked hit",
  "hp-bar": "The bar that holds an unlinked token's HP",
  "shield-bar": "A bar that shows the shield's HP and takes edits",
};

/** Describes when each marker is shown. */
export const MARKER_DESCRIPTIONS: Record<MarkerName, string> = {
  unconscious: "Dying, stable or waking",
  failures: "Failed death saves, while dying",
  successes: "Successful death saves, while dying",
  carried: "Carried failures, while up",
  stable: "Stable",
  downed: "Alive at 0 HP or less, under last-stand",
  saves: "Death Saves left, while Downed",
  "last-stand": "Turns of a Last Stand left, the running one included",
  spent: "Spent or fading",
  prone: "From getting up until someone takes it off",
  "shield-broken": "The shield is below its maximum HP",
  "shield-destroyed": "The shield is at 0 HP",
  dead: "Dead",
};

/** Returns a range such as "2 to 20", or `undefined` if `key` is not a range setting. */
export function formatSettingRange(key: SettingKey): string | undefined {
  if (!isRangeSetting(key)) return undefined;
  const numbers = SETTINGS[key].values.map(Number);
  return `${Math.min(...numbers)} to ${Math.max(...numbers)}`;
}
