import { getActiveDeathRule } from "./death-rule-registry.ts";
import type { SettingKey, Settings } from "./settings.ts";

type SettingScope = (settings: Settings) => boolean;

const hasSaves: SettingScope = (settings) => !!getActiveDeathRule(settings).saves;
const isLastStand: SettingScope = (settings) => settings["death-rule"] === "last-stand";
const isShieldBlockOn: SettingScope = (settings) => settings["shield-block"] === "on";

/** A setting that is not listed belongs to no rule, or turns one on. */
const SETTING_SCOPES: Partial<Record<SettingKey, SettingScope>> = {
  saves: isLastStand,
  "immediate-save": (settings) => settings["death-rule"] === "additional",
  healing: isLastStand,
  "save-dc": (settings) => getActiveDeathRule(settings).saves?.rollType === "death-save",
  "check-dc": isLastStand,
  rolls: hasSaves,
  "secret-saves": hasSaves,
  "block-offers": isShieldBlockOn,
  "odd-point": isShieldBlockOn,
  "shield-bar": isShieldBlockOn,
};

/** Whether the rule that `key` belongs to is on under `settings`. */
export const isSettingInEffect = (key: SettingKey, settings: Settings): boolean =>
  SETTING_SCOPES[key]?.(settings) ?? true;
