import type { ChatMessage } from "../../roll20/objects.ts";
import type { MaximizedTotals } from "../../rules/dice/roll-results.ts";
import { sum } from "../../util/number.ts";
import { normalizeName } from "../../util/text.ts";
import { type ChatRoll, containsDc, parseRollKind } from "./chat-roll.ts";
import { getReferencedRolls, type InlineRollReading } from "./inline.ts";
import {
  hasDigitalDice,
  isDamageField,
  maximizeTemplateDamage,
  sumMaximizedTotals,
  type TemplateMessage,
} from "./template-damage.ts";

// Parses roll templates from the 2014 sheet, Beyond20 and users' macros.

const MODIFIER_FIELDS = ["global", "globalattack"];
const KNOWN_FIELDS = ["r1", "r2", "mod", "savedc", "initiative", ...MODIFIER_FIELDS];

const MAX_HEADING_LENGTH = 200;
/** Matches "Divine Smite (Brann)". The name may have parentheses of its own. */
const TITLE_AND_NAME_PATTERN = /^(.+) \(((?:[^()]|\([^()]*\))+)\)$/;
/** Beyond20 encloses the d20 that counts in braces. */
const COUNTED_ROLL_PATTERN = /\{\$\[\[\d+\]\]/g;

type TemplateFields = Map<string, string>;

/** In Beyond20's "default" template, the name of one field is the roll's title. */
interface TitleField {
  title: string;
  rollReferences: string;
}

interface RollTemplate extends TemplateMessage {
  titleField?: TitleField;
}

interface D20Pair {
  first?: InlineRollReading;
  second?: InlineRollReading;
}

type RollMode = "advantage" | "disadvantage" | undefined;

function parseFields(content: string): TemplateFields {
  const fields: TemplateFields = new Map();
  for (const segment of content.split("{{").slice(1)) {
    const equalsIndex = segment.indexOf("=");
    const endIndex = segment.lastIndexOf("}}");
    if (equalsIndex <= 0 || endIndex <= equalsIndex) continue;
    const name = segment.slice(0, equalsIndex).trim();
    fields.set(name, segment.slice(equalsIndex + 1, endIndex).trim());
  }
  return fields;
}

function findTitleField(fields: TemplateFields): TitleField | undefined {
  const [title, value] =
    [...fields].find(([name]) => parseRollKind(name)) ??
    [...fields].find(([, text]) => text.match(COUNTED_ROLL_PATTERN)) ??
    [];
  if (!title || !value) return undefined;
  return { title, rollReferences: value.match(COUNTED_ROLL_PATTERN)?.join() ?? value };
}

/** Beyond20's "default" template for damage with no d20 has both in its `name` field. */
function parseTitleAndName({ message, fields, titleField }: RollTemplate): {
  title?: string;
  name?: string;
} {
  if (titleField || message.rolltemplate !== "default" || !hasDigitalDice(message)) return {};
  const heading = fields.get("name")?.slice(0, MAX_HEADING_LENGTH) ?? "";
  const [, title, name] = TITLE_AND_NAME_PATTERN.exec(heading) ?? [];
  return { title, name };
}

function getCharacterName({ message, fields }: RollTemplate): string | undefined {
  // By default, the sheet sends `charname=` outside any field.
  const unenclosedName = message.content.split("charname=", 2)[1]?.split("{{", 1)[0]?.trim();
  return fields.get("charname") ?? unenclosedName ?? fields.get("name");
}

function getFieldRolls(
  { message, fields }: RollTemplate,
  fieldNames: string[],
): InlineRollReading[] {
  return fieldNames.flatMap((name) => getReferencedRolls(message, fields.get(name)));
}

function getD20Pair({ message, fields, titleField }: RollTemplate): D20Pair {
  if (titleField) {
    const [first, second] = getReferencedRolls(message, titleField.rollReferences);
    return { first, second };
  }
  const [first] = getReferencedRolls(message, fields.get("r1"));
  const [second] = getReferencedRolls(message, fields.get("r2"));
  return { first, second };
}

function getRollMode(fields: TemplateFields): RollMode {
  if (fields.has("advantage")) return "advantage";
  return fields.has("disadvantage") ? "disadvantage" : undefined;
}

function selectCountedRoll(
  { first, second }: D20Pair,
  mode: RollMode,
): InlineRollReading | undefined {
  if (!first || !second?.natural) return first;
  if (mode === "advantage" && second.total > first.total) return second;
  if (mode === "disadvantage" && second.total < first.total) return second;
  return first;
}

function parseD20Result(
  template: RollTemplate,
  pair: D20Pair,
): Pick<ChatRoll, "natural" | "unusedFace" | "d20s" | "total" | "getExtraDice"> {
  const mode = getRollMode(template.fields);
  const countedRoll = selectCountedRoll(pair, mode);
  const secondFace = template.fields.has("normal") ? undefined : pair.second?.natural;
  const globalBonus = sum(getFieldRolls(template, ["global"]).map(({ total }) => total));
  return {
    natural: countedRoll?.natural,
    unusedFace: mode ? undefined : secondFace,
    d20s: {
      sheetFaces: [pair.first?.natural, secondFace].filter((face) => face !== undefined),
      advantage: mode === "advantage",
      disadvantage: mode === "disadvantage",
    },
    total: countedRoll && countedRoll.total + globalBonus,
    getExtraDice: countedRoll?.getExtraDice,
  };
}

/** Maximizes the rolls in the fields other than `KNOWN_FIELDS`, damage and the title field. */
function maximizeOtherRolls(template: RollTemplate): MaximizedTotals["others"] {
  const { message, fields, titleField } = template;
  return [...fields].flatMap(([name, value]) => {
    if (KNOWN_FIELDS.includes(name) || isDamageField(template, name) || name === titleField?.title)
      return [];
    const label = message.rolltemplate === "default" ? name : "Roll";
    return getReferencedRolls(message, value).flatMap(({ maximizedTotal }) =>
      maximizedTotal === undefined ? [] : { label, total: maximizedTotal },
    );
  });
}

function maximizeTemplate(
  template: RollTemplate,
  { first }: D20Pair,
  criticalDice: Record<string, number | undefined> = {},
): MaximizedTotals {
  const modifierRolls = getFieldRolls(template, MODIFIER_FIELDS);

  return {
    roll:
      first?.maximizedTotal === undefined
        ? undefined
        : sumMaximizedTotals([first, ...modifierRolls]),
    damageParts: maximizeTemplateDamage(template, criticalDice),
    others: maximizeOtherRolls(template),
  };
}

function hasVisibleDc(fields: TemplateFields): boolean {
  // The sheet sends `savedc` with every attack, and displays it only if `save` is present.
  const hasSaveDc = fields.has("save") && !!fields.get("savedc");
  return hasSaveDc || containsDc(fields.get("description") ?? "");
}

function isAttackTemplate(template: RollTemplate): boolean {
  const { message, fields, titleField } = template;
  // Beyond20's "default" template shows an attack only by its damage, or by a link that rolls it.
  if (titleField && !parseRollKind(titleField.title))
    return (
      fields.has("Roll Damages") || [...fields.keys()].some((name) => isDamageField(template, name))
    );
  // With digital dice, a melee attack with such a link has the "simple" template.
  return (
    /atk|npcaction/.test(message.rolltemplate ?? "") ||
    !!fields.get("rname")?.includes("](!beyond20-")
  );
}

export function parseRollTemplate(message: ChatMessage): ChatRoll {
  const { content, rolltemplate = "" } = message;
  const fields = parseFields(content);
  const titleField = rolltemplate === "default" ? findTitleField(fields) : undefined;
  const template = { message, fields, titleField };
  const pair = getD20Pair(template);
  const heading = parseTitleAndName(template);
  const rollName = titleField?.title ?? heading.title ?? fields.get("rname") ?? "";
  // An attack's name is a link to its damage: "[Longsword](~...)", or "(!...)" from Beyond20.
  const title = rollName.split(/\]\([~!]/)[0]!;
  const isAttack = isAttackTemplate(template) && pair.first?.maximizedTotal !== undefined;
  return {
    kind: isAttack ? "attack" : parseRollKind(rollName),
    title,
    attackKey: normalizeName(title),
    characterName: heading.name ?? getCharacterName(template),
    ...parseD20Result(template, pair),
    statesDc: hasVisibleDc(fields),
    getMaximizedTotals: (criticalDice) => maximizeTemplate(template, pair, criticalDice),
  };
}
