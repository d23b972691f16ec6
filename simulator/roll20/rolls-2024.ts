import {
  type ClickOptions,
  type D20Button,
  formatSigned,
  getBonusField,
  getD20Formula,
  parseD20Button,
  type RollMode,
  toTitleCase,
} from "./buttons.ts";
import { rollExpression } from "./dice.ts";
import type { Player, PropertyValues } from "./objects.ts";
import type { Sheet2024 } from "./sheet-2024.ts";
import { getOrCreateDeathSaves, type Integrant } from "./store-2024.ts";

interface RollCard {
  title: string;
  category: string;
  dice: string;
  bonus: number;
  subtitle?: string;
  /** The categories of bonus that apply to the roll. */
  bonusCategories?: string[];
  /** The message's `action` property. It is omitted where Roll20's value is unknown. */
  action?: { action: string; args: string[] };
}

const escapeHtml = (text: string) =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function createD20Card(
  sheet: Sheet2024,
  button: D20Button,
  mode = getDefaultMode(sheet, button),
): RollCard {
  const { kind, name, ability } = button;
  const skillTitle = toTitleCase(name) + (sheet.game.quirks.skillTitleSaysCheck ? " Check" : "");
  const [title, category] = (
    {
      "death save": [
        sheet.game.quirks.deathSaveKnownByAction ? "Saving Throw" : "Death Save",
        "Saving Throw",
      ],
      initiative: ["Initiative", "Initiative"],
      skill: [skillTitle, "Ability Check"],
      check: [`${toTitleCase(name)} Check`, "Ability Check"],
      save: [`${toTitleCase(name)} Save`, "Saving Throw"],
    } as const
  )[kind];
  const bonus = Number(sheet.getValue(getBonusField(button)) ?? sheet.getValue(`${ability}_mod`));
  const tiebreaker = kind === "initiative" ? Number(sheet.getValue("init_tiebreaker")) : 0;
  // It is unknown whether Roll20's named values include exhaustion. The simulated ones do not.
  const exhaustion = 2 * Number(findActiveIntegrants(sheet, "Exhaustion")[0]?.value ?? 0);
  const total = bonus + tiebreaker - exhaustion;
  const hasAction =
    kind === "initiative" || (kind === "death save" && sheet.game.quirks.deathSaveKnownByAction);
  const action = hasAction ? { action: kind.replace(" ", "_"), args: [] } : undefined;
  return {
    title,
    category,
    dice: getD20Formula(mode),
    bonus: total,
    bonusCategories: BONUS_CATEGORIES[kind],
    action,
  };
}

const doubleDice = (dice: string) =>
  dice.replace(/\d+(?=d)/g, (count) => String(2 * Number(count)));

function createCard(sheet: Sheet2024, button: string, options: ClickOptions): RollCard {
  const { mode = "normal", damage, critical } = options;
  const { name: title = button === "spell" ? "Burning Hands" : "Longsword" } = options;
  const { row = `row-${title}` } = options;
  const createRowAction = (...extraArgs: string[]) => ({
    action: "repeating_attack",
    args: [row, "attack", ...extraArgs],
  });
  const readNumber = (name: string) => Number(sheet.getValue(name));
  const strength = readNumber("strength_mod");
  switch (button) {
    case "hit die": {
      const bonus = readNumber("constitution_mod");
      return { title: "Hit Dice", category: "Healing", dice: `1d${sheet.hitDieSides}`, bonus };
    }
    case "attack": {
      const bonus = strength + readNumber("pb");
      return {
        title,
        category: "Attack",
        dice: getD20Formula(mode),
        bonus,
        action: createRowAction(),
      };
    }
    case "damage": {
      // Unlike a d20 roll, damage has its bonus in the formula.
      const formula = (damage ?? "1d8") + formatSigned(strength);
      const dice = critical ? doubleDice(formula) : formula;
      return {
        title,
        category: "Damage",
        dice,
        bonus: 0,
        action: createRowAction(critical ? "crit" : "dmg"),
      };
    }
    case "spell": {
      const subtitle = `DC ${readNumber("spell_save_dc")} Dexterity Save`;
      const dice = damage ?? "3d6";
      return {
        title,
        category: "Damage",
        dice,
        bonus: 0,
        subtitle,
        action: createRowAction("dmg"),
      };
    }
    default:
      return createD20Card(sheet, parseD20Button(button), options.mode);
  }
}

function renderCard(name: string, card: RollCard, mode: string, total: number): string {
  const damageClass = card.category === "Damage" ? " header__title--damage" : "";
  return `<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="meta__character-name">${name}</div>
    <div class="dnd-2024__header dnd-2024__header--${toTitleCase(mode === "always" ? "normal" : mode)}">
    <div class="header__title${damageClass}">${card.title}</div>
    <div class="header__subtitle">${card.subtitle ?? ""}</div></div>
    <div data-rollSubcategory="${card.category}">
    <span class="die__total die__total--preferred" data-result="${total}">${total}</span></div></rolltemplate>`;
}

/** The categories that each kind of d20 roll takes its bonuses from. */
const BONUS_CATEGORIES: Record<D20Button["kind"], string[]> = {
  "death save": ["Saving Throw"],
  save: ["Saving Throw"],
  check: ["Ability Check"],
  skill: ["Ability Check", "Skill"],
  initiative: ["Initiative"],
};

const parseList = (json: unknown) => JSON.parse(String(json ?? "[]")) as string[];

/** By integrant type, the condition for being active in addition to `_enabled`. */
const ACTIVATION_CHECKS: Record<string, (integrant: Integrant) => unknown> = {
  Condition: (integrant) => integrant._active,
  Effect: (integrant) => integrant._active,
  Attunement: (integrant) => integrant._attuned,
  Item({ equipData }) {
    const { equippable, equipped } = (equipData ?? { equippable: false }) as PropertyValues;
    return equippable === false || equipped;
  },
};

/** An integrant stays in the store while its source is inactive, so its ancestors are checked. */
function findActiveIntegrants({ store }: Sheet2024, type: string): Integrant[] {
  const integrantsById = store.integrants.integrants;
  const isActive = (integrant?: Integrant): boolean =>
    !integrant ||
    (integrant._enabled !== false &&
      Boolean((ACTIVATION_CHECKS[String(integrant.type)] ?? Boolean)(integrant)) &&
      isActive(integrantsById[String(integrant.parentID)]));
  const isConditional = ({ cascades, situation }: Integrant) =>
    Object.keys(cascades ?? {}).length > 0 || situation;
  return Object.values(integrantsById).filter(
    (integrant) => integrant.type === type && !isConditional(integrant) && isActive(integrant),
  );
}

/** Returns `[name, dice]` for effects such as Bless, whose category names are singular. */
function getBonusDice(sheet: Sheet2024, { bonusCategories = [] }: RollCard): [string, string][] {
  return findActiveIntegrants(sheet, "Effect")
    .filter((integrant) =>
      parseList(integrant.category).some((category) => bonusCategories.includes(category)),
    )
    .map((integrant) => [String(integrant.name), String(integrant.diceValue)]);
}

/** Advantage is stored as a Roll Bonus integrant, whose category names are plural. */
function getDefaultMode(sheet: Sheet2024, { kind, name, ability }: D20Button): RollMode {
  const { mode } = sheet.store.settings.rolls;
  if (mode === "Advantage") return "advantage";
  if (mode === "Disadvantage") return "disadvantage";
  const names = [
    toTitleCase(name),
    toTitleCase(ability),
    ...(kind === "death save" ? ["Death"] : []),
  ];
  const details = findActiveIntegrants(sheet, "Roll Bonus")
    .filter((integrant) =>
      parseList(integrant.bonusCategory).some((category) =>
        BONUS_CATEGORIES[kind].includes(category.replace(/s$/, "")),
      ),
    )
    .filter(({ bonusName }) => {
      const restrictedNames = parseList(bonusName);
      return (
        !restrictedNames.length ||
        restrictedNames.some((restrictedName) => names.includes(restrictedName))
      );
    })
    .map((integrant) => integrant.bonusDetails);
  const hasAdvantage = details.includes("Keep Highest");
  const hasDisadvantage = details.includes("Keep Lowest");
  if (hasAdvantage === hasDisadvantage) return "normal";
  return hasAdvantage ? "advantage" : "disadvantage";
}

/** Returns the death save button's update to the sheet. The counts are not capped at 3. */
function createDeathSaveUpdate(sheet: Sheet2024, natural: number, total: number): () => void {
  const kind = total >= 10 && natural > 1 ? "successes" : "failures";
  const count = (sheet.store.hitpoints.deathSaves?.[kind] ?? 0) + (natural === 1 ? 2 : 1);
  const values = natural === 20 && sheet.game.quirks.naturalTwentyHeals ? { hp: 1 } : {};
  return () => sheet.editFields(values, (store) => (getOrCreateDeathSaves(store)[kind] = count));
}

const PRIVACY_RESET_DELAY_MS = 1000;

/** If the sheet's rolls are public, makes them private for one roll, as its player would. */
function whisperNextRoll(sheet: Sheet2024): void {
  if (sheet.store.settings.rolls.privacy !== "public") return;
  const setPrivacy = (privacy: string) =>
    sheet.updateStore(({ settings }) => (settings.rolls.privacy = privacy));
  setPrivacy("gm");
  sheet.game.clock.schedule(PRIVACY_RESET_DELAY_MS, () => setPrivacy("public"));
}

/** Rolls one of the 2024 sheet's cards. */
export function sendRoll2024(
  sheet: Sheet2024,
  player: Player,
  button: string,
  options: ClickOptions,
): void {
  const { game, character } = sheet;
  const { quirks } = game;
  const { mode = "normal", token } = options;
  const { whisper = sheet.store.settings.rolls.privacy !== "public" } = options;
  if (whisper) whisperNextRoll(sheet);
  const card = createCard(sheet, button, options);
  // `results` excludes `card.bonus`, which appears only in the HTML.
  const results = rollExpression(card.dice, game.dice.roll);
  const bonusRolls = getBonusDice(sheet, card).map(
    ([effect, dice]) => [effect, { results: rollExpression(dice, game.dice.roll) }] as const,
  );
  const total = bonusRolls.reduce(
    (sum, [, bonusRoll]) => sum + bonusRoll.results.total,
    results.total + card.bonus,
  );
  const name = escapeHtml(character.props.name);
  const { secrecy = "public" } = options;
  const eventFields = {
    content: renderCard(name, card, mode, total),
    rolls: {
      [card.category === "Damage" ? card.title : "Base"]: { results },
      ...Object.fromEntries(bonusRolls),
    },
    ...(whisper && quirks.privateRollSetsSecret ? { secret: true } : { secrecy }),
    characterId: character.id,
    rolledByCharacterId: character.id,
    ...(card.action && { action: card.action }),
  };
  const summary = `${name} rolls ${card.title}: ${total}`;
  const sendCard = () =>
    game.chat.sendSheetCard(player, eventFields, {
      summary,
      isPrivate: whisper || secrecy !== "public",
    });

  if (button === "death save")
    game.runInOrder(
      quirks.tickBeforeRoll,
      createDeathSaveUpdate(sheet, results.total, total),
      sendCard,
    );
  else if (button === "initiative")
    game.runInOrder(
      quirks.rowBeforeRoll,
      () => token && game.tracker.setRow(token, total),
      sendCard,
    );
  else sendCard();
}
