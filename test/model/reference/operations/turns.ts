import { hasCondition, isRollDue } from "../rules.ts";
import { isAlive } from "./hit-points.ts";

const START_TURN = { type: "startTurn" };
const END_TURN = { type: "endTurn" };
const isTrackerClosed = ({ party }) => party.tracker === "closed";

/** The model does not support Back after an amendment of an entry from before the Next. */
function mayGoBack({ party }) {
  const latestNext = party.isInCombat && party.nextStack.at(-1);
  return latestNext && party.records.every((_, heroIndex) => party.getEntriesSinceNext(heroIndex));
}

function applyManualTurn({ party, heroIndex }, ...actions) {
  party.applyImplicitToAll({ type: "passTurn" });
  for (const action of actions) party.applyImplicit(heroIndex, action);
  party.clearHistory();
}

/** Ends the current turn, and applies `actions` unless that ended a Last Stand. */
function endTurnAndApply(context, ...actions) {
  applyManualTurn(context, END_TURN);
  const hasLastStandEnded =
    hasCondition(context.hero, "last-stand") &&
    !hasCondition(context.party.records[context.heroIndex].hero, "last-stand");
  if (!hasLastStandEnded) applyManualTurn(context, ...actions);
}

export const TURN_OPERATIONS = {
  "combat starts": {
    weight: 6,
    precondition: isTrackerClosed,
    applyToScript: ({ scriptDriver }) => scriptDriver.startCombat(),
    applyToModel({ party }) {
      party.applyImplicitToAll(END_TURN);
      party.startCombat();
    },
  },
  Next: {
    weight: 30,
    precondition: ({ party }) => party.isInCombat,
    applyToScript: ({ scriptDriver }) => scriptDriver.game.tracker.stepForward(),
    applyToModel: ({ party }) => party.advanceTurn(),
  },
  "Next, after a rest or time": {
    weight: 4,
    precondition: ({ party }) => party.tracker === "paused",
    applyToScript: ({ scriptDriver }) => scriptDriver.game.tracker.stepForward(),
    applyToModel({ party }) {
      party.startCombat(party.currentRow);
      party.advanceTurn();
      party.nextStack = [];
    },
  },
  Back: {
    weight: 7,
    precondition: (context) =>
      mayGoBack(context) && context.party.unrevertibleHeroIndexes.length === 0,
    applyToScript: ({ scriptDriver }) => scriptDriver.game.tracker.stepBack(),
    applyToModel: ({ party }) => party.revertTurn(),
  },
  "Back, and Next again": {
    weight: 5,
    // It is unspecified to which turn a block in between belongs.
    precondition: (context) =>
      mayGoBack(context) &&
      context.party.records[context.party.currentRow]?.hero.reaction !== false,
    applyToScript({ scriptDriver, party }) {
      // If no hero has changed, the recorded dice must be reused, so make any new ones differ.
      const isUnchanged = party.records.every(
        ({ hero }, heroIndex) => hero === party.nextStack.at(-1).after[heroIndex].hero,
      );
      if (isUnchanged) scriptDriver.defaultD20 = 21 - scriptDriver.defaultD20;
      scriptDriver.game.tracker.stepBack();
      scriptDriver.scheduleFollowUp(() => scriptDriver.game.tracker.stepForward());
    },
    applyToModel({ party }) {
      const skippedHeroIndexes = party.unrevertibleHeroIndexes;
      party.revertTurn();
      party.advanceTurn(skippedHeroIndexes);
      // This repeats the same turn, so the history must not show that a turn has passed.
      party.records = party.records.map((record) => record.withoutHistory());
    },
  },
  "the monster drops to 0 HP": {
    precondition: ({ party }) => party.isInCombat,
    applyToScript: ({ scriptDriver }) =>
      scriptDriver.game.typeInBar(scriptDriver.monster.token, "0"),
    applyToModel: ({ party }) => (party.undoStack = []),
  },
  "the tracker is closed": {
    weight: 4,
    precondition: ({ party, face }) =>
      !isTrackerClosed({ party }) && (!party.isInCombat || face <= 5),
    applyToScript: ({ scriptDriver }) => scriptDriver.closeTracker(),
    applyToModel: ({ party }) => party.endCombat("closed"),
  },
  "a whole turn, by command": {
    weight: 4,
    precondition: (context) =>
      isTrackerClosed(context) && isAlive(context) && !context.ally.isOwnTurn,
    applyToScript: ({ heroDriver }) => heroDriver.sendAsGm("!hk turn"),
    applyToModel: (context) => endTurnAndApply(context, START_TURN, END_TURN),
  },
  "Next turn": {
    weight: 4,
    precondition: (context) =>
      isTrackerClosed(context) &&
      hasCondition(context.hero, "dying", "last-stand", "spent") &&
      !context.ally.isOwnTurn,
    applyToScript: ({ heroDriver }) => heroDriver.sendAsGm("!hk turn --next"),
    applyToModel: (context) => endTurnAndApply(context, START_TURN),
  },
  "Play it out": {
    weight: 2,
    precondition: (context) =>
      isTrackerClosed(context) && hasCondition(context.hero, "dying") && !context.ally.isOwnTurn,
    applyToScript({ heroDriver, party }) {
      heroDriver.sendAsGm("!deathsave playout");
      if (party.environment.rule === "last-stand") heroDriver.scheduleGmClick("Bleed to death");
    },
    applyToModel(context) {
      const { party, heroIndex } = context;
      while (hasCondition(party.records[heroIndex].hero, "dying")) {
        if (isRollDue(party.records[heroIndex].hero))
          applyManualTurn(context, { type: "roll", face: party.environment.defaultD20 });
        else applyManualTurn(context, END_TURN, START_TURN, END_TURN);
      }
    },
  },
};
