import { rollDie } from "../../roll20/sandbox.ts";
import type { RuleEnvironment } from "../../rules/action-context.ts";
import type { RollType } from "../../rules/action.ts";
import type { Creature, DeathRuleName } from "../../rules/creature.ts";
import { type D20Roll, rollD20 } from "../../rules/dice/dice.ts";
import { switchDeathRule } from "../../rules/reducer.ts";
import { getDcSetting } from "../../rules/settings.ts";
import { type Gear, NO_GEAR, withSheetShield } from "../../rules/shield-block/shield.ts";
import { getSettings } from "../../state/settings.ts";
import { getEffectiveGear } from "../output/sheet-overrides.ts";
import type { CreatureHandle } from "./handles.ts";

interface CreatureTraits {
  /** Its sheet and controllers make it a hero, unless the GM has set `role`. */
  isHeroByDefault: boolean;
  /** A monster's shield is looked up only if this is set, since that reads its whole sheet. */
  readsMonsterGear: boolean;
}

/** Adds the current `dc` to `roll`, so that a later change of the setting affects no replay. */
export const withCurrentDc = (rollType: RollType, roll: D20Roll): D20Roll => ({
  ...roll,
  dc: getDcSetting(rollType, getSettings()),
});

/** Binds the pure rules to one creature's sheet and to the game's settings. */
export class CreatureRuleBinding {
  constructor(
    private readonly handle: CreatureHandle,
    private readonly traits: CreatureTraits,
  ) {}

  getRuleName({ role }: Creature): DeathRuleName {
    const isHero = role ? role === "hero" : this.traits.isHeroByDefault;
    return isHero ? getSettings()["death-rule"] : "monster";
  }

  private readsGear(creature: Creature): boolean {
    return this.traits.readsMonsterGear || this.getRuleName(creature) !== "monster";
  }

  getGear(creature: Creature): Gear {
    return this.readsGear(creature) ? getEffectiveGear(this.handle) : NO_GEAR;
  }

  createEnvironment(creature: Creature): RuleEnvironment {
    const { sheet, hitPoints } = this.handle;
    return {
      settings: getSettings(),
      rollDie,
      rollSave: (rollType, dieRoller, options) =>
        withCurrentDc(
          rollType,
          rollD20(dieRoller, sheet.bonuses.getSaveModifier(rollType), options),
        ),
      getProficiencyBonus: () => sheet.bonuses.getProficiencyBonus(),
      gear: this.getGear(creature),
      stopsAtZero: hitPoints.stopsAtZero,
    };
  }

  /** Returns `creature` under the current death rule, role and equipment. */
  applyTo(creature: Creature): Creature {
    const environment = this.createEnvironment(creature);
    const updated = switchDeathRule(this.getRuleName(creature), creature, environment);
    return this.readsGear(creature) ? withSheetShield(updated, environment.gear) : updated;
  }
}
