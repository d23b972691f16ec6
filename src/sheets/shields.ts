import { type Gear, SHIELD_PRESETS } from "../rules/shield-block/shield.ts";

// The names of shields and their repair tools on both sheets, in Roll20's main languages.

const MAX_NAME_LENGTH = 200;
const SHIELD_WORDS =
  "shields?|boucliers?|escudos?|schilde?|schilden|scud[oi]|escuts?|tarcz[ae]|sk\u00f6ld|skjold|kilpi|pajzs|kalkan|\u0161t\u00edt|\u0449\u0438\u0442\u044b?|\u76fe\u724c?|\u30b7\u30fc\u30eb\u30c9|\ubc29\ud328";
const SHIELD_WORD_PATTERN = new RegExp(SHIELD_WORDS, "i");
/**
 * The shield word ends the name or its main part: matches "Shield, +1" and "Holzschild", but not
 * "Shield Guardian".
 */
const SHIELD_NAME_PATTERN = new RegExp(
  `(${SHIELD_WORDS})( ?($|[,(+])| (of|en|de|du|di|aus|des|van) )`,
  "i",
);
const NON_ARMOR_PATTERN =
  /scroll|spell|potion|\bring\b|\bwand\b|weapon|wondrous|parchemin|pergami|rolle\b/i;
const WOOD_PATTERN =
  /wood|bois|made[i]?ra|holz|h\u00f6lzern|legno|hout|drewn|\u0434\u0435\u0440\u0435\u0432|\u6728|fusta|tr\u00e4sk\u00f6ld|tr[\u00e6e]skjold|puu(kilpi|inen)|\bfa ?pajzs|ah\u015fap|tahta|d\u0159ev|\u30a6\u30c3\u30c9|\ub098\ubb34/i;
const SMITH_PATTERN =
  /forgeron|herrer|ferreir|schmied|\bsmid|fabbro|\bferrer|kowal|\bsmed|sep\u00e4|sepp\u00e4|kov\u00e1cs|demirci|kov\u00e1\u0159|\u043a\u0443\u0437\u043d\u0435|\u043a\u043e\u0432\u0430\u043b|[\u94c1\u9435]\u5320|\u935b\u51b6|\ub300\uc7a5/i;
const WOODCARVER_PATTERN =
  /menuisier|sur bois|[e\u00e9]b[ae\u00e9]nist|talla\w* (de |en )?madera|tallist|entalh|schnitz|houtsn|intagli|snycer|snid|skj?\u00e6r|puunveist|farag|oyma|\u0159ezb|\u0440\u0435\u0437\u0447\u0438\u043a|\u0440\u0435\u0437\u044c\u0431|\u0440\u0456\u0437\u044c\u0431|\u6728[\u96d5\u5f6b]|\ubaa9\uac01|\ubaa9\uacf5\uc608/i;

/** The item id of a shield that has no row to unequip. */
export const STAT_BLOCK_ITEM_ID = "stat-block";

/** Parses material and magic bonus. The +2 in "Shield (+2 AC)" is the base AC, not a bonus. */
export function parseShieldName(name: string): { wooden: boolean; plus: number } {
  const plus = /(?<!\bac:? ?)\+ ?([1-5])(?!\d| ?(to )?ac\b)/i.exec(
    name.slice(0, MAX_NAME_LENGTH),
  )?.[1];
  return { wooden: WOOD_PATTERN.test(name), plus: Number(plus ?? 0) };
}

/**
 * Returns `tool` and its English names, which the rules use to identify a tool:
 * "Holzschnitzwerkzeug" is woodcarver's tools.
 */
export function withEnglishToolNames(tool: string): string[] {
  return [
    tool,
    ...(SMITH_PATTERN.test(tool) ? [SHIELD_PRESETS.metal.tool] : []),
    ...(WOODCARVER_PATTERN.test(tool) ? [SHIELD_PRESETS.wood.tool] : []),
  ];
}

/** Importers leave `type` blank or set it incorrectly, so `name` is checked too. */
export function isShieldItem(name: string, type: string): boolean {
  if (SHIELD_WORD_PATTERN.test(type)) return true;
  const normalizedName = name.slice(0, MAX_NAME_LENGTH).replace(/\s+/g, " ").trim();
  const matchIndex = normalizedName.search(SHIELD_NAME_PATTERN);
  const prefix = normalizedName.slice(0, matchIndex);
  return matchIndex >= 0 && !NON_ARMOR_PATTERN.test(`${type} ${prefix}`) && !/\bof\b/i.test(prefix);
}

/** Returns `false` only if `armorProficiencies` is an English list that omits shields. */
export function mayUseShields(armorProficiencies: string[]): boolean {
  const isOtherArmor = (name: string): boolean =>
    /\b(armou?rs?|light|medium|heavy)\b/i.test(name) && !SHIELD_WORD_PATTERN.test(name);
  return !armorProficiencies.length || !armorProficiencies.every(isOtherArmor);
}

export const mentionsArmor = (text: string): boolean =>
  /\barmou?r\b/i.test(text) || SHIELD_WORD_PATTERN.test(text);

/** Returns the first shield in `text`, a comma-separated list from a monster's stat block. */
export function parseStatBlockShields(text: string): Gear["shields"] {
  const name = text.split(",").find((part) => isShieldItem(part, ""));
  return name ? [{ itemId: STAT_BLOCK_ITEM_ID, ...parseShieldName(name), wielded: true }] : [];
}
