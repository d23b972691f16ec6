// The guided steps in the chat and on the Mod (API) Scripts page.
import { getDyingState, getUpState, verifyState } from "../assertions.ts";
import { findMismatches, type Mismatch } from "../results.ts";
import type { Session } from "../session.ts";
import { knockDown, resetHp } from "./actions.ts";
import type { Step } from "./step.ts";

const EXPECTED_ANSWER = "3";

export const QUESTION_STEP: Step = {
  id: "question",
  title: "A button that asks a question",
  async run(session) {
    const instruction = `Click "Ask me". Roll20 should ask for a number. Give it ${EXPECTED_ANSWER}.`;
    const reply = await session.promptGm({ instruction, question: "The number" });
    return findMismatches({ answer: EXPECTED_ANSWER }, { answer: reply?.text });
  },
};

/** A restart ends this function, and `verifyRestart` gives the result. */
export const RESTART_STEP: Step = {
  id: "restart",
  title: "A restart",
  async run(session) {
    await resetHp(session);
    await session.sendCommand("!hk set carried 1");
    await knockDown(session);
    const instruction =
      "In another tab, open this game's Mod (API) Scripts page, and restart the sandbox. Then come back here.";
    await session.waitForIdle();
    session.record.isRestartExpected = true;
    try {
      await session.promptGm({ instruction });
    } finally {
      session.record.isRestartExpected = false;
    }
    return findMismatches({ hasRestarted: true }, { hasRestarted: false });
  },
};

/** The carried failure and the history that Undo needs are only in `state`. */
export async function verifyRestart(session: Session): Promise<Mismatch[]> {
  const dyingState = getDyingState(session, { successes: 0, failures: 1 });
  const mismatches = await verifyState(session, { ...dyingState, carried: 1 });
  if (mismatches.length) return mismatches;
  await session.sendCommand("!hk undo");
  return verifyState(session, getUpState(session, session.maxHp, { carried: 1 }));
}
