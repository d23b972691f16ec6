/** Unconfirmed behaviours of Roll20, each with its default value and its inverted value. */
export const QUIRKS = {
  // Bars and events
  typedAsNumber: [false, true],
  eventsOnEveryPage: [true, false],
  linkedInReverse: [false, true],
  eventsTwice: [false, true],
  /** Milliseconds between an attribute's event and those of its linked bars. */
  barEventDelay: [0, 50],
  /** Milliseconds until a script's write to an attribute propagates to its linked bars. */
  barFollowDelay: [0, 50],
  echoesScriptWrites: [false, true],
  workersRaiseEvents: [false, true],
  createRaisesAdd: [false, true],
  removeRaisesDestroy: [false, true],
  stepBackUndoesFormula: [false, true],
  /** Whether Next raises one event for dropping deleted tokens' rows and one for rotating. */
  pruningIsOwnChange: [true, false],
  /** Milliseconds until a handout's notes reach their callback. */
  notesDelay: [10, 400],
  /** `sandboxVersion` is "default" or "experimental", and not "1.0" or "1.5". */
  sandboxHasOldLabel: [false, true],
  // Chat
  /** Applies to the 2014 sheet. The 2024 sheet's rolls always carry the id. */
  rollsCarryCharacterId: [true, false],
  rowBeforeRoll: [false, true],
  whisperReachesEveryNamesake: [true, false],
  // The 2024 sheet
  /** A character's `charactersheetname` is blank, as it can be until its sheet has run. */
  sheetNameIsBlank: [false, true],
  /** Milliseconds that each read and write takes. */
  sheetLatency: [0, 300],
  writesResolveEarly: [false, true],
  /** Every read of `store` returns the same object, which the sheet mutates. */
  storeChangesInPlace: [false, true],
  scriptBarReachesSheet: [false, true],
  sheetBeforeBar: [false, true],
  negativeBarJumpsBack: [true, false],
  tickBeforeRoll: [false, true],
  monsterSkillInBonus: [true, false],
  /** `setSheetItem` for `hp` logs an error, changes nothing and never resolves. */
  setSheetItemHangsOnHp: [false, true],
  /** Each of several concurrent `setSheetItem` calls saves the store without the others' values. */
  overlappingWritesAreLost: [false, true],
  /** Applies to a script's write to `hp_temp` by name. */
  tempWriteIsBroken: [false, true],
  /** Applies to a script's write to a death save box by name. */
  boxWritesDoNothing: [false, true],
  /** A sheet write undoes a script's write to `store` that has not yet reached the sheet. */
  storeWritesCross: [false, true],
  /** A negative HP value is written to the linked bars again at the sheet's next change. */
  negativeHpReturns: [false, true],
  tempStopsAtZero: [true, false],
  stabilizeClearsCounts: [false, true],
  /** A natural 20 on the sheet's death save button sets 1 HP. */
  naturalTwentyHeals: [false, true],
  /** Regains half of the Hit Dice, as the sheet's help says, and not all, as the 2024 rules do. */
  longRestRegainsHalf: [false, true],
  /** A whispered roll has `secret: true`. Otherwise only the sheet's privacy setting shows it. */
  privateRollSetsSecret: [false, true],
  /**
   * A death save's card is titled "Saving Throw", and only the message's `action` identifies it.
   */
  deathSaveKnownByAction: [false, true],
  /** A skill's card is titled "Medicine Check" instead of "Medicine". */
  skillTitleSaysCheck: [true, false],
};

type Widened<Literal> = Literal extends boolean ? boolean : Literal;
export type Quirks = { [Name in keyof typeof QUIRKS]: Widened<(typeof QUIRKS)[Name][number]> };

const selectQuirkValues = (index: 0 | 1) =>
  Object.fromEntries(
    Object.entries(QUIRKS).map(([name, values]) => [name, values[index]]),
  ) as Quirks;

export const DEFAULT_QUIRKS = selectQuirkValues(0);
export const INVERTED_QUIRKS = selectQuirkValues(1);
