import {
  type ClickOptions,
  type D20Button,
  formatSigned,
  getBonusField,
  parseD20Button,
} from "./buttons.ts";
import type { Character, Player } from "./objects.ts";
import type { Roll20 } from "./roll20.ts";

type TemplateFields = Record<string, string | number>;

export const formatTemplateFields = (fields: TemplateFields): string =>
  Object.entries(fields)
    .map(([name, value]) => `{{${name}=${value}}}`)
    .join(" ");

const GLOBAL_MODIFIER_FIELDS: Record<string, string> = {
  "death save": "global_save_mod",
  save: "global_save_mod",
  skill: "global_skill_mod",
};

function getTranslationKey({ kind, name }: D20Button): string {
  if (kind === "initiative") return "init";
  return kind === "save" ? `${name}-save` : name.replace(" ", "-");
}

/** Formats the chat text that the 2014 sheet's buttons send. */
class RollFormatter {
  readonly game: Roll20;
  readonly character: Character;
  readonly options: ClickOptions;

  constructor(game: Roll20, character: Character, options: ClickOptions) {
    this.game = game;
    this.character = character;
    this.options = options;
  }

  #readField(field: string): string {
    return this.game.readField(this.character.id, field);
  }

  get #isNpc(): boolean {
    return this.#readField("npc") === "1";
  }

  get #d20(): string {
    return this.#readField("halflingluck_flag") === "1" ? "1d20ro<1" : "1d20";
  }

  #formatTemplate(heroTemplate: string, npcTemplate: string, fields: TemplateFields): string {
    const { name } = this.character.props;
    return this.#isNpc
      ? `&{template:${npcTemplate}} ${formatTemplateFields({ name, ...fields })}`
      : `&{template:${heroTemplate}} ${formatTemplateFields(fields)} charname=${name}`;
  }

  /** In normal mode the second roll is a dummy. */
  #getD20Fields(suffix: string, minimumFace?: unknown): TemplateFields {
    const { mode = "normal" } = this.options;
    const second = mode === "normal" ? "0d20" : this.#d20;
    const formatRoll = (dice: string) =>
      `[[${minimumFace ? `{${dice},0d0+${minimumFace}}kh1` : dice}${suffix}]]`;
    return { r1: formatRoll(this.#d20), [mode]: 1, r2: formatRoll(second) };
  }

  /** For Reliable Talent, which later sheet versions have. The formula is that of Beyond20. */
  #getMinimumFace({ kind, name }: D20Button): unknown {
    const isProficient = kind === "skill" && this.#readField(`${name}_prof`) !== "0";
    return (
      isProficient && this.game.findAttribute(this.character.id, "reliable_talent")?.props.current
    );
  }

  /** Expands each `@{...}` in `text` recursively, as Roll20 does before it rolls. */
  expandAttributes(text: string): string {
    return text.replace(/@\{([^{}]+)\}/g, (_, path: string) => {
      const [first = "", ...rest] = path.replace("|max", "_max").split("|");
      const owner =
        rest.length &&
        this.game.getAll("character").find((character) => character.props.name === first);
      const value = this.game.readField((owner || this.character).id, rest[0] ?? first);
      return this.expandAttributes(value);
    });
  }

  #getBonus(button: D20Button): string {
    const { kind, name, ability } = button;
    const modifierField = `${ability}_mod`;
    if (this.#isNpc && (kind === "skill" || kind === "save")) {
      const statBlockBonus = this.#readField(
        kind === "skill" ? `npc_${name}` : `npc_${name.slice(0, 3)}_save`,
      );
      return statBlockBonus || this.#readField(modifierField);
    }
    return (
      this.#readField(getBonusField(button)) +
      (kind === "check" ? this.#readField("jack_bonus") : "")
    );
  }

  formatD20Roll(button: D20Button): string {
    const { kind } = button;
    const bonus = this.#getBonus(button);
    const rname = `^{${getTranslationKey(button)}${this.#isNpc ? "" : "-u"}}`;
    if (kind === "initiative") {
      const dice = this.#readField("initiative_style").replaceAll("@{d20}", this.#d20);
      const r1 = `[[${dice}+${bonus}[INIT] &{tracker}]]`;
      return this.#formatTemplate("simple", "npc", { rname, mod: bonus, r1, normal: 1 });
    }
    // `r1` is the first inline roll in only some templates.
    const mod = kind === "death save" ? bonus : `[[${bonus}]]`;
    const fields: TemplateFields = {
      rname,
      mod,
      ...this.#getD20Fields(`+${bonus}[MOD]`, this.#getMinimumFace(button)),
    };
    const globalField = GLOBAL_MODIFIER_FIELDS[kind];
    if (this.options.global) fields.global = `[[${this.options.global}]]`;
    else if (globalField && !this.#isNpc) fields.global = this.#readField(globalField);
    return this.#formatTemplate("simple", "npc", fields);
  }

  formatHitDie(): string {
    const sides = this.#readField("hitdietype");
    const constitution = `[[${this.#readField("constitution_mod")}]]`;
    const rolls = { mod: `D${sides}+${constitution}`, r1: `[[1d${sides}+${constitution}]]` };
    return this.#formatTemplate("simple", "npc", { rname: "^{hit-dice-u}", ...rolls, normal: 1 });
  }

  #getDamageFields(formula: string, dmg1type: string): TemplateFields {
    const first = { damage: 1, dmg1flag: 1, dmg1: `[[${formula}]]`, dmg1type };
    return { ...first, dmg2: "[[0]]", dmg2type: "" };
  }

  /** Only a hero's sheet has global modifiers, and it rolls `[[0]]` for an unset one. */
  #getGlobalDamageFields({ canCrit }: { canCrit: boolean }): TemplateFields {
    if (this.#isNpc) return {};
    const formatRoll = (part: string) => `[[${this.#readField(`global_damage_mod_${part}`) || 0}]]`;
    return {
      globaldamage: formatRoll("roll"),
      ...(canCrit && { globaldamagecrit: formatRoll("crit") }),
      globaldamagetype: this.#readField("global_damage_mod_type"),
    };
  }

  /** The critical dice are rolled whether or not the attack is a critical hit. */
  formatAttack(): string {
    const { damage = "1d8", name = "Longsword", separateDamageRoll } = this.options;
    const strength = this.#readField("strength_mod");
    const proficiencyBonus = this.#readField("pb");
    const toHit = {
      mod: formatSigned(Number(strength) + Number(proficiencyBonus)),
      rname: separateDamageRoll ? `[${name}](~repeating_attack_attack_dmg)` : name,
      ...this.#getD20Fields(`cs>20 + ${strength}[STR] + ${proficiencyBonus}[PROF]`),
    };
    if (separateDamageRoll) return this.#formatTemplate("atk", "npcatk", toHit);
    return this.#formatTemplate("atkdmg", "npcaction", {
      ...toHit,
      attack: 1,
      range: "5 ft",
      ...this.#getDamageFields(`${damage} + ${strength}[STR]`, "Slashing"),
      crit1: `[[${damage}[CRIT]]]`,
      crit2: "[[0[CRIT]]]",
      desc: "",
      spelllevel: "",
      innate: "",
      ...(!this.#isNpc && { globalattack: this.#readField("global_attack_mod") }),
      ...this.#getGlobalDamageFields({ canCrit: true }),
    });
  }

  formatDamage(): string {
    const formula = `${this.options.damage ?? "1d8"} + ${this.#readField("strength_mod")}[STR]`;
    return this.#formatTemplate("dmg", "npcdmg", {
      ...(!this.#isNpc && { rname: this.options.name ?? "Longsword" }),
      ...this.#getDamageFields(formula, "Slashing"),
      ...this.#getGlobalDamageFields({ canCrit: false }),
    });
  }

  formatSpell(): string {
    return this.#formatTemplate("dmg", "npcdmg", {
      rname: "Burning Hands",
      range: "Self",
      ...this.#getDamageFields(this.options.damage ?? "3d6", "Fire"),
      save: 1,
      saveattr: "Dexterity",
      savedesc: "Half damage",
      savedc: `[[[[${this.#readField("spell_save_dc")}]][SAVE]]]`,
      spelllevel: 1,
      ...this.#getGlobalDamageFields({ canCrit: false }),
    });
  }

  formatButton(button: string): string {
    if (button === "hit die") return this.formatHitDie();
    if (button === "attack") return this.formatAttack();
    if (button === "damage") return this.formatDamage();
    if (button === "spell") return this.formatSpell();
    return this.formatD20Roll(parseD20Button(button));
  }
}

export function sendRoll2014(
  game: Roll20,
  player: Player,
  character: Character,
  button: string,
  options: ClickOptions,
): void {
  const formatter = new RollFormatter(game, character, options);
  const text =
    (options.whisper ? "/w gm " : "") + formatter.expandAttributes(formatter.formatButton(button));
  const eventFields = game.quirks.rollsCarryCharacterId
    ? { rolledByCharacterId: character.id }
    : {};
  if (button === "initiative") game.chat.sendTrackerRoll(player, text, options.token, eventFields);
  else game.chat.sendFromPlayer(player, text, eventFields);
}
