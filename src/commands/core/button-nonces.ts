// Each button on a card carries a nonce: an id allocated when the card is sent. The button works
// once, and only while its subject has not changed since that id.
import { getHandlesById } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { getEffectiveEntries } from "../../rules/history/history.ts";
import { isNonceInRange, isNonceUsed, setNonceUsed } from "../../state/buttons.ts";
import { isJsonEqual } from "../../util/json.ts";
import { type ExpiryPolicy, hasGameChanged, hasSubjectChanged } from "./button-expiry.ts";
import type { CommandContext } from "./command-context.ts";
import { TargetError, UserInputError } from "./errors.ts";
import { parseIntegerFlag } from "./parser.ts";

export const EXPIRED_BUTTON_TEXT =
  "That button is out of date, and nothing was changed. The menu and Status have the ones that apply now.";

/**
 * The nonces of one click: the clicked button's and, for a follow-up button such as Allow, that of
 * the button which started the command.
 */
export class ButtonNonces {
  private readonly consumedScopes = new Set<string>();

  constructor(readonly ids: number[]) {}

  /**
   * Returns `false` if a nonce is already used in `scope`. `scope` is the command's name or, for an
   * `isOncePerCreature` command, the creature's id.
   */
  consume(scope: string): boolean {
    if (this.ids.some((nonce) => isNonceUsed(nonce, scope))) return false;
    for (const nonce of this.ids) setNonceUsed(nonce, scope, { isUsed: true });
    this.consumedScopes.add(scope);
    return true;
  }

  consumeForCreature({ id }: { id: string }): void {
    if (!this.consume(id))
      throw new TargetError("has used that button already, and nothing was changed.");
  }

  /** Reverts this click's `consume(scope)`, if there was one. */
  release(scope: string): void {
    if (!this.consumedScopes.delete(scope)) return;
    for (const nonce of this.ids) setNonceUsed(nonce, scope, { isUsed: false });
  }
}

/** Whether the action or rolls of entry `entryId` changed after `nonce` was allocated. */
function wasAmendedSince(
  { history }: LoadedCreature,
  entryId: number | undefined,
  nonce: number,
): boolean {
  const getActionAndRolls = (undoGroups: typeof history): unknown[] =>
    getEffectiveEntries(undoGroups)
      .filter(({ id }) => id === entryId)
      .flatMap(({ action, rolls }) => [action, rolls]);
  const historyAtNonce = history.filter(({ id }) => id <= nonce);
  return !isJsonEqual(getActionAndRolls(historyAtNonce), getActionAndRolls(history));
}

/** The creatures that the button is about. A selection at the time of the click is none of them. */
function loadSubjects(context: CommandContext): LoadedCreature[] {
  const subjectIds =
    context.command.getSubjectIds?.(context) ??
    (context.flags.has("ids") || context.flags.has("pick") ? context.targetIds : []);
  return context.job.loadCreatures(subjectIds.flatMap(getHandlesById));
}

/** Throws a `UserInputError` if the clicked button has expired. */
function requireUnexpiredButton(context: CommandContext, policy: ExpiryPolicy): void {
  const { flags, nonces } = context;
  if (!nonces.ids.every(isNonceInRange)) throw new UserInputError(EXPIRED_BUTTON_TEXT);
  const subjects = loadSubjects(context);
  const entryId = parseIntegerFlag(context, "hit");
  // A button with `--hit` or `--change` concerns only that history entry or undo group, so `policy`
  // does not apply.
  if (entryId === undefined && !flags.has("change")) {
    const sentId = Math.min(...nonces.ids);
    const expiredIds = subjects
      .filter((loaded) => hasSubjectChanged(policy, loaded, sentId))
      .map(({ id }) => id);
    const areAllExpired = expiredIds.length > 0 && expiredIds.length === subjects.length;
    if (areAllExpired || hasGameChanged(policy, sentId))
      throw new UserInputError(EXPIRED_BUTTON_TEXT);
    // A button for several creatures still works for those that have not changed.
    context.targetIds = context.targetIds.filter((id) => !expiredIds.includes(id));
  } else if (flags.has("allow")) {
    // The request that the GM is allowing quotes the entry, so an amendment since invalidates it.
    const amended = subjects.find((loaded) => wasAmendedSince(loaded, entryId, nonces.ids[0]!));
    if (amended)
      throw new UserInputError(
        `${amended.name} has had that hit or roll changed since the request, so the request is dropped.`,
      );
  }
}

/** Consumes the click's nonces, if any. Throws a `UserInputError` for a used or expired button. */
export function consumeButtonNonces(context: CommandContext): void {
  const { name, buttonExpiry = "creature", isOncePerCreature } = context.command;
  if (!context.nonces.ids.length || buttonExpiry === "never") return;
  if (!isOncePerCreature && !context.nonces.consume(name))
    throw new UserInputError("That button has been used, and nothing was changed.");
  requireUnexpiredButton(context, buttonExpiry);
}
