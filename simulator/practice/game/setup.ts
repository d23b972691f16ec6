import type { Character, Player, PropertyValues, Token } from "../../roll20/objects.ts";
import type { Roll20, SheetYear } from "../../roll20/roll20.ts";

export type HeroName = "Brann" | "Sable";
export type CreatureName = HeroName | "Ogre" | "Goblin";
export type SeatName = "GM" | `${HeroName}'s player`;

/** The initial state of a practice game. */
export interface GameSetup {
  /** Sheet fields that extend or override `HERO_FIELDS`. */
  fields?: Partial<Record<HeroName, PropertyValues>>;
  on2024Sheet?: HeroName;
  hiddenGoblin?: boolean;
  /** Commands that the GM sends first. If there are any, the chat log is cleared afterwards. */
  commands?: [text: string, selected?: CreatureName][];
  /** Without rows, the tracker starts closed. */
  tracker?: CreatureName[];
}

/** A token and the character that it represents. */
export interface PracticeCreature {
  name: CreatureName;
  token: Token;
  character: Character;
  /** Undefined for a monster. */
  player?: Player;
  /** Whether its sheet is set to whisper each roll to the GM. */
  whispersRolls?: boolean;
}

/** A participant whose view the user can take. As in Roll20, each has a separate selection. */
export interface PracticeSeat {
  name: SeatName;
  player: Player;
  selected: PracticeCreature[];
}

export const PRACTICE_HERO_SHEET_FIELDS = {
  Brann: {
    hp: 30,
    ac: 18,
    spell_save_dc: 12,
    constitution_mod: 2,
    strength_mod: 3,
    perception_bonus: 4,
  },
  Sable: {
    hp: 22,
    ac: 15,
    spell_save_dc: 13,
    dexterity_mod: 3,
    constitution_mod: 1,
    perception_bonus: 1,
    stealth_bonus: 7,
    medicine_bonus: 4,
  },
};

/** Each hero's first-level spell slots. */
export const SPELL_SLOT_COUNT = 2;

export const WOODEN_SHIELD = {
  "repeating_inventory_-a_itemname": "Wooden Shield",
  "repeating_inventory_-a_itemmodifiers": "Item Type: Shield, AC: 2",
  "repeating_tool_-b_toolname": "Woodcarver's Tools",
};

export const getPlayerSeatName = (hero: HeroName): SeatName => `${hero}'s player`;

function addSeat(game: Roll20, name: SeatName): PracticeSeat {
  return { name, player: game.addPlayer(name, { isGm: name === "GM" }), selected: [] };
}

function addHero(
  game: Roll20,
  name: HeroName,
  { player }: PracticeSeat,
  setup: GameSetup,
): PracticeCreature {
  const sheet: SheetYear = setup.on2024Sheet === name ? 2024 : 2014;
  const defaultFields = PRACTICE_HERO_SHEET_FIELDS[name];
  const resourceFields =
    sheet === 2024
      ? { slots: { 1: [SPELL_SLOT_COUNT, SPELL_SLOT_COUNT] } }
      : { hit_dice: 3, lvl1_slots_total: SPELL_SLOT_COUNT, lvl1_slots_expended: SPELL_SLOT_COUNT };
  const fields = {
    ...defaultFields,
    hp_max: defaultFields.hp,
    hit_dice_max: 3,
    ...resourceFields,
    ...setup.fields?.[name],
  };
  const character = game.addCharacter({ name, controlledby: player.id, sheet, fields });
  return { name, character, player, token: game.dropToken(game.getLinkedTokenProps(character)) };
}

function addMonster(
  game: Roll20,
  name: CreatureName,
  hp: number,
  layer = "objects",
): PracticeCreature {
  const character = game.addCharacter({ name, fields: { npc: "1", wisdom_mod: -1 } });
  const props = { name, layer, represents: character.id, bar1_value: hp, bar1_max: hp };
  return { name, character, token: game.dropToken(props) };
}

/** Creates the players, characters and tokens of `setup`. */
export function populateGame(
  game: Roll20,
  setup: GameSetup,
): { seats: [PracticeSeat, ...PracticeSeat[]]; creatures: PracticeCreature[] } {
  const gm = addSeat(game, "GM");
  const brann = addSeat(game, getPlayerSeatName("Brann"));
  const sable = addSeat(game, getPlayerSeatName("Sable"));
  const creatures = [
    addHero(game, "Brann", brann, setup),
    addHero(game, "Sable", sable, setup),
    addMonster(game, "Ogre", 59),
  ];
  if (setup.hiddenGoblin) creatures.push(addMonster(game, "Goblin", 7, "gmlayer"));
  return { seats: [gm, brann, sable], creatures };
}
