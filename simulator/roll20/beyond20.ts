import {
  type D20Button,
  formatSigned,
  getBonusField,
  getD20Formula,
  parseD20Button,
  type RollMode,
  toTitleCase,
} from "./buttons.ts";
import { rollExpression } from "./dice.ts";
import type { Character, Player, Token } from "./objects.ts";
import type { Roll20 } from "./roll20.ts";
import { formatTemplateFields } from "./rolls-2014.ts";

export interface Beyond20Options {
  /** Whether D&D Beyond rolls the dice and sends Roll20 a constant. Defaults to `true`. */
  digital?: boolean;
  /** "default" is for a game without the 2014 sheet, where Roll20 never rolls the dice. */
  template?: "simple" | "default";
  mode?: RollMode;
  /** Replaces "1d20". With "2d20kh1", a single roll contains a dropped die. */
  d20?: string;
  /** D&D Beyond's bonus. Defaults to the bonus on the Roll20 sheet. */
  bonus?: number;
  whisper?: boolean;
  /** The selected token, whose tracker row receives an initiative roll. */
  token?: Token;
}

interface RollRequest extends D20Button {
  charname: string;
  bonus: number;
  mode: RollMode;
  d20: string;
}

function formatTitle({ kind, name }: RollRequest): string {
  return kind === "death save"
    ? "Death Saving Throw"
    : toTitleCase(name) + (kind === "save" ? " Save" : "");
}

function formatRoll20DiceRoll(request: RollRequest): string {
  const { kind, ability, charname, bonus, mode, d20 } = request;
  const label = ability.slice(0, 3).toUpperCase() || (kind === "initiative" ? "INIT" : "MAGIC");
  const formatRoll = (dice: string, suffix = "") =>
    `[[${dice} ${formatSigned(bonus)}[${label}]${suffix}]]`;
  let rolls: Record<string, string | number> = { r1: formatRoll(d20), normal: 1 };
  if (kind === "initiative") {
    const r1 = formatRoll(d20.replace("1d20", getD20Formula(mode)), " &{tracker}");
    if (mode === "always") rolls = { r1, r2: formatRoll(d20), always: 1 };
    else rolls.r1 = mode === "normal" ? r1 : `${r1} (${toTitleCase(mode)})`;
  } else if (kind !== "death save" && mode !== "normal") {
    // A death save that Roll20 rolls is always a single die.
    rolls = { r1: formatRoll(d20), [mode]: 1, r2: formatRoll(d20) };
  }
  const fields = { charname, rname: formatTitle(request), mod: formatSigned(bonus), ...rolls };
  return `&{template:simple} ${formatTemplateFields(fields)}`;
}

/** Rolls `d20`, and formats the total as an inline constant whose comment lists the faces. */
function rollAsConstant(
  game: Roll20,
  { kind, bonus, d20 }: RollRequest,
): { text: string; total: number } {
  const { rolls, total: natural } = rollExpression(d20, game.dice.roll);
  const faces = rolls
    .flatMap((part) => ("results" in part ? part.results : []))
    .map(({ v, d }, index) => {
      const face = index ? ` + ${v}` : `${v}`;
      return d ? `~${face}~` : face;
    });
  const bonusText =
    kind === "death save" && !bonus ? "" : ` ${formatSigned(bonus)[0]} ${Math.abs(bonus)}`;
  // A d0 term gives the inline roll the color of a natural 20 or 1.
  const colorTerm = { 20: " + 1d0cs>0cf>1", 1: " + 1d0cs>1cf>0" }[natural] ?? "";
  const total = natural + bonus;
  return {
    text: `[[ ${total}${colorTerm} [${d20}${bonusText}] = (${faces.join("")})${bonusText}]]`,
    total,
  };
}

function formatDigitalDiceRoll(game: Roll20, request: RollRequest, template: string): string {
  const { kind, charname, bonus, mode } = request;
  const first = rollAsConstant(game, request);
  const second = mode === "normal" ? undefined : rollAsConstant(game, request);
  const preferredSign = { normal: 0, always: 0, advantage: 1, disadvantage: -1 }[mode];
  const kept = second && (second.total - first.total) * preferredSign > 0 ? second : first;
  const rname = formatTitle(request) + (kind === "death save" ? "" : ` (${formatSigned(bonus)})`);
  const trackerRoll = kind === "initiative" ? `[[${kept.total} &{tracker}]]` : "";

  if (template === "default") {
    const rollsText = (second ? [first, second] : [first])
      .map((roll) => (roll === kept || !preferredSign ? `{${roll.text}}` : roll.text))
      .join(" | ");
    const fields = formatTemplateFields({ name: charname, [rname]: rollsText });
    return `&{template:default} ${fields}${trackerRoll && `  ${trackerRoll}`}`;
  }
  return `&{template:simple} ${formatTemplateFields({
    charname,
    rname,
    r1: first.text,
    ...(second && { r2: second.text }),
    [mode]: 1,
    attack: 1,
    ...(trackerRoll && { initiative: trackerRoll }),
    mod: "",
  })}`;
}

/** The browser extension that sends D&D Beyond's rolls and HP to Roll20. */
export class Beyond20 {
  readonly game: Roll20;

  constructor(game: Roll20) {
    this.game = game;
  }

  /** Rolls the d20 button `buttonName`. The message has the character's name but not its id. */
  roll(
    player: Player,
    character: Character,
    buttonName: string,
    options: Beyond20Options = {},
  ): void {
    const { game } = this;
    const { digital = true, template = "simple", mode = "normal", d20 = "1d20" } = options;
    const button = parseD20Button(buttonName);
    const readNumber = (field: string) =>
      Math.round(Number(game.readField(character.id, field))) || 0;
    const modifier = button.kind === "save" ? readNumber(`${button.ability}_mod`) : 0;
    const bonus = options.bonus ?? (readNumber(getBonusField(button)) || modifier);
    const request = { ...button, charname: character.props.name, bonus, mode, d20 };
    const isRolledByRoll20 = !digital && template === "simple";
    const roll = isRolledByRoll20
      ? formatRoll20DiceRoll(request)
      : formatDigitalDiceRoll(game, request, template);
    const text = `${options.whisper ? "/w gm" : ""} ${roll}`;
    const speaker = { as: character.props.name };
    if (buttonName === "initiative")
      game.chat.sendTrackerRoll(player, text, options.token, speaker);
    else game.chat.sendFromPlayer(player, text, speaker);
  }

  /** Writes the absolute values `hp` and `tempHp`, in that order. */
  setHp(character: Character, hp: number, tempHp = 0): void {
    const { game } = this;
    const { id } = character;
    const sheet = game.sheets2024.get(id);
    if (sheet) {
      sheet.edit("hp", hp);
      return game.runAfter(100, () => sheet.edit("hp_temp", tempHp));
    }
    // Beyond20 writes strings, and only to attributes that exist.
    const text = tempHp ? String(tempHp) : "";
    if (game.findAttribute(id, "hp")) game.editAttribute(id, "hp", { current: String(hp) });
    const previousTempHp = game.findAttribute(id, "hp_temp")?.props.current;
    if (previousTempHp !== undefined && String(previousTempHp) !== String(tempHp))
      game.editAttribute(id, "hp_temp", { current: text, max: text });
  }
}
