import type { D20Roll } from "../rules/dice/dice.ts";
import { cloneJson, isJsonEqual } from "../util/json.ts";
import { allocateId, getLatestId, IDS_PER_SESSION } from "./ids.ts";
import type { ButtonState, PendingCommand } from "./schema.ts";
import { storedState } from "./stored.ts";

// Each button carries a nonce: an id that is allocated when the button is sent.

/** A nonce expires once this many later ids have been allocated. */
const NONCE_ID_RANGE = 2 * IDS_PER_SESSION;
const MAX_PENDING_COMMANDS = 50;
const MAX_PENDING_ROLLS = 50;

export const isNonceInRange = (id: number): boolean =>
  id <= getLatestId() && id > getLatestId() - NONCE_ID_RANGE;

const getButtonState = (): ButtonState =>
  storedState.buttons ?? { usedNonces: [], pendingRolls: [], pendingCommands: [], requests: [] };

function updateButtonState(changes: Partial<ButtonState>): void {
  const { usedNonces, pendingRolls, pendingCommands, requests } = {
    ...getButtonState(),
    ...changes,
  };
  storedState.buttons = {
    usedNonces: usedNonces.filter(([nonce]) => isNonceInRange(nonce)),
    pendingRolls: pendingRolls.filter(({ id }) => isNonceInRange(id)).slice(-MAX_PENDING_ROLLS),
    pendingCommands: pendingCommands.slice(-MAX_PENDING_COMMANDS),
    requests: requests.filter(([, nonce]) => isNonceInRange(nonce)),
  };
}

/** `scope` distinguishes the uses of a button that works once for each creature. */
export const isNonceUsed = (nonce: number, scope: string): boolean =>
  getButtonState().usedNonces.some(
    ([usedNonce, usedScope]) => usedNonce === nonce && usedScope === scope,
  );

export function setNonceUsed(nonce: number, scope: string, { isUsed }: { isUsed: boolean }): void {
  const otherNonces = getButtonState().usedNonces.filter(
    ([usedNonce, usedScope]) => usedNonce !== nonce || usedScope !== scope,
  );
  updateButtonState({ usedNonces: isUsed ? [...otherNonces, [nonce, scope]] : otherNonces });
}

/**
 * Stores `roll` as a roll of `rollerId`, and returns its id. A button carries that
 * id instead of the roll's numbers.
 */
export function storePendingRoll(rollerId: string, roll: D20Roll): number {
  const id = allocateId();
  updateButtonState({
    pendingRolls: [...getButtonState().pendingRolls, { id, rollerId, roll }],
  });
  return id;
}

export const findPendingRoll = (id: number, rollerId: string): D20Roll | undefined =>
  getButtonState().pendingRolls.find(
    (pending) => pending.id === id && pending.rollerId === rollerId,
  )?.roll;

export const deletePendingRoll = (id: number): void =>
  updateButtonState({
    pendingRolls: getButtonState().pendingRolls.filter((pending) => pending.id !== id),
  });

/** Stores `command` and returns its id. An identical stored command keeps its id. */
export function storePendingCommand(command: PendingCommand): number {
  const { pendingCommands } = getButtonState();
  const existing = pendingCommands.find(([, pending]) => isJsonEqual(pending, command));
  const id = existing ? existing[0] : allocateId();
  updateButtonState({
    pendingCommands: [
      ...pendingCommands.filter(([commandId]) => commandId !== id),
      [id, cloneJson(command)],
    ],
  });
  return id;
}

export const findPendingCommand = (id: number): PendingCommand | undefined =>
  getButtonState().pendingCommands.find(([commandId]) => commandId === id)?.[1];

/** Whether the GM has an unused button for a request with this `key`. */
export function isRequestWaiting(key: string): boolean {
  const { requests, usedNonces } = getButtonState();
  return requests.some(
    ([requestKey, nonce]) =>
      requestKey === key && isNonceInRange(nonce) && !usedNonces.some(([used]) => used === nonce),
  );
}

/** `nonce` is that of the GM's button. */
export function recordRequest(key: string, nonce: number): void {
  updateButtonState({ requests: [...getButtonState().requests, [key, nonce]] });
}
