import type { ChatMessage } from "../../roll20/objects.ts";
import type { RollType } from "../../rules/action.ts";
import type { D20Roll, RollBonus, RollOptions } from "../../rules/dice/dice.ts";
import type { MaximizedTotals } from "../../rules/dice/roll-results.ts";
import { type Skill, SKILL_NAMES } from "../../rules/initiative/skills.ts";
import { normalizeName } from "../../util/text.ts";

export type ChatRollKind =
  RollType | "constitution-save" | "save" | "initiative" | "hit-dice" | "attack" | Skill;

interface D20Reading {
  /** The face of the d20 that counts. `total` includes every modifier. */
  natural?: number;
  total?: number;
  /** The second d20, where the sheet rolled two and chose neither. */
  unusedFace?: number;
}

/** A roll that someone made in chat, with or without a sheet. */
export interface ChatRoll extends D20Reading {
  kind?: ChatRollKind;
  title?: string;
  /** Shared by an attack and its damage: a 2024 sheet's row id, or a title such as "longsword". */
  attackKey?: string;
  characterId?: string;
  characterName?: string;
  /** Each d20 in the order rolled, and which of two the sheet kept. */
  d20s?: Pick<RollOptions, "sheetFaces" | "advantage" | "disadvantage">;
  /** Returns the dice that the roll adds to its d20, such as the 1d8 of Gift of Alacrity. */
  getExtraDice?: () => RollBonus[];
  /** Set for an initiative roll that was recognized by its tracker row, and not by its title. */
  isMacro?: boolean;
  statesDc: boolean;
  /** `criticalDice`, from `SheetBonuses.getCriticalDice`, is for a damage roll that lacks them. */
  getMaximizedTotals(criticalDice?: Record<string, number | undefined>): MaximizedTotals;
}

/** A roll with its `message`, which identifies the sender and the audience. */
export type PostedRoll = ChatRoll & { message: ChatMessage };

/** Returns `undefined` if the reading has no d20. */
export function toD20Roll({ natural, total, unusedFace }: D20Reading): D20Roll | undefined {
  if (natural === undefined || total === undefined) return undefined;
  const bonus = Math.floor(total) - natural;
  return { natural, faces: [natural], bonus, source: "sheet", ...(unusedFace && { unusedFace }) };
}

const MAX_TITLE_LENGTH = 80;

const TITLE_PATTERNS: Record<Exclude<ChatRollKind, Skill>, RegExp> = {
  "death-save": /^deathsav(e|ingthrow)$/,
  constitution: /^constitution(ability)?(check)?$/,
  "constitution-save": /^constitutionsav(e|ingthrow)$/,
  save: /^((strength|dexterity|intelligence|wisdom|charisma)sav(e|ingthrow)|savingthrow)$/,
  initiative: /^init(iative(roll|check)?)?$/,
  "hit-dice": /^hitdic?e/,
  attack: /^attack$/,
};

/** Titles come as "^{death-save-u}" from the 2014 sheet, and as "Initiative (+2)" from Beyond20. */
export function parseRollKind(title: string): ChatRollKind | undefined {
  const [mainTitle = ""] = title.slice(0, MAX_TITLE_LENGTH).split("(");
  const name = normalizeName(mainTitle.replace(/-u\}/, ""));
  const skill = SKILL_NAMES.find(
    (skillName) => name.replace(/check$/, "") === normalizeName(skillName),
  );
  return (
    skill ??
    (Object.keys(TITLE_PATTERNS) as (keyof typeof TITLE_PATTERNS)[]).find((kind) =>
      TITLE_PATTERNS[kind].test(name),
    )
  );
}

export const containsDc = (text: string): boolean => /\bDC ?:? ?(\d|\$\[\[)/.test(text);
