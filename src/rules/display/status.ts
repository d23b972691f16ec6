import type { CountName } from "../action.ts";
import {
  type Condition,
  type Creature,
  type CreatureRole,
  isHero,
  isRollDue,
} from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import type { Settings } from "../settings.ts";

export interface CreatureStatus extends Record<CountName, number> {
  role: CreatureRole;
  hp: number;
  maxHp: number;
  condition: Condition["kind"];

  rollDue: boolean;
  reaction: boolean;
  shield: { hp: number; maxHp: number; dr: number } | null;
}

export function getCreatureStatus(creature: Creature, settings: Settings): CreatureStatus {
  const { hp, maxHp, hasReaction, shield } = creature;
  return {
    role: isHero(creature) ? "hero" : "monster",
    hp,
    maxHp,
    condition: creature.condition.kind,
    successes: 0,
    failures: 0,
    carried: 0,
    saves: 0,
    ...getDeathRule(creature).getCounts(creature, settings),
    rollDue: isRollDue(creature),
    reaction: hasReaction,
    shield: shield && { hp: shield.hp, maxHp: shield.maxHp, dr: shield.dr },
  };
}
