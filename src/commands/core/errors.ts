/** Invalid input, found before any state is modified. `message` tells the sender the cause. */
export class UserInputError extends Error {}

/** The command does not apply to one target. `message` is displayed after the target's name. */
export class TargetError extends Error {}

/** Ends a command that has already sent its reply. */
export class CommandAborted extends Error {}
