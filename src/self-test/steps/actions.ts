// Commands that bring the hero to the state in which a step starts.
import { TEST_SHIELD_DR } from "../restore/checkpoint.ts";
import type { Session } from "../session.ts";

/** What the hero and the test shield each take in `blockHit`. */
export const BLOCKED_DAMAGE = 1;

export function blockHit(session: Session): Promise<void> {
  return session.sendCommand(`!shieldblock ${TEST_SHIELD_DR + 2 * BLOCKED_DAMAGE} --new`);
}

/** Does nothing to a hero who is at 0 HP already. */
export async function knockDown(session: Session): Promise<void> {
  const { hp } = await session.getStatus();
  if (hp > 0) await session.sendCommand(`!hk damage ${hp}`);
}

/** Unlike healing, this adds no carried failure and no Prone. */
export async function resetHp(session: Session): Promise<void> {
  const { hp } = await session.getStatus();
  if (hp !== session.maxHp) await session.sendCommand(`!hk set hp ${session.maxHp}`);
}
