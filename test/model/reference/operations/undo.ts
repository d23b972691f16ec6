// test/property/amendments.test.ts checks the Fix card's amendments, so they need no model.

export const UNDO_OPERATIONS = {
  Undo: {
    weight: 5,
    precondition: ({ party }) => party.undoStack.length > 0,
    applyToScript: ({ scriptDriver }) => scriptDriver.sendAsGm("!hk undo"),
    applyToModel: ({ party }) => party.undo(),
  },
};
