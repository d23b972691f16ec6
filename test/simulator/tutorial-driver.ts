import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import { PracticeSession } from "../../simulator/practice/game/session.ts";
import { LESSONS } from "../../simulator/practice/lessons/index.ts";
import { startLesson } from "../../simulator/practice/lessons/start.ts";
import { answerQueries } from "../../simulator/roll20/queries.ts";

/** Drives a lesson of the practice page without a browser, using only its instructions. */
export class TutorialDriver {
  /** The actions performed so far, for failure messages. */
  actionLog = [];

  static async open(id) {
    const tutorial = new TutorialDriver();
    const lesson = LESSONS.find((candidate) => candidate.id === id);
    await tutorial.#start(lesson);
    return tutorial;
  }

  async #start(lesson, completedStepCount) {
    this.session = new PracticeSession(GameDriver.host, BUILT_SCRIPT, lesson.setup, 1);
    this.progress = await startLesson(lesson, this.session, completedStepCount);
  }

  /** Restarts the current step in a new session, as the page does after a divergence. */
  restartStep() {
    this.actionLog.push("restart step");
    return this.#start(this.progress.lesson, this.progress.completedStepCount);
  }

  getCreature(name) {
    return this.session.getCreature(name);
  }

  /** The chat buttons that are visible to the current seat, oldest first. */
  get buttons() {
    const { transcript, seat } = this.session;
    return transcript.getMessagesFor(seat).flatMap(({ buttons }) => buttons);
  }

  /** Calls `method` of the session. In `args`, a creature or a seat is given by name. */
  async callSession(method, ...args) {
    const resolveNames = (argument) =>
      Array.isArray(argument)
        ? argument.map(resolveNames)
        : (this.getCreature(argument) ?? argument);
    // The page disables the tokens and sheets that the seat does not control.
    const targets = [resolveNames(args[0])].flat().filter((argument) => argument.token);
    if (!targets.every((creature) => this.session.canControl(creature))) return;
    // A closed tracker has only the Open button, and an open tracker has no Open button.
    if (method === "operateTracker" && this.session.isTrackerOpen === (args[0] === "open")) return;
    this.actionLog.push(`${method} ${args.join(" ")}`);
    const seat = this.session.seats.find(({ name }) => name === args[0]);
    this.session[method](...(method === "switchSeat" ? [seat] : args.map(resolveNames)));
    await this.session.waitUntilIdle();
  }

  /** Clicks the newest button with `label`, and answers any roll query with `answer`. */
  click(label, answer) {
    return this.#clickButton(
      this.buttons.findLast((button) => button.label === label),
      answer,
    );
  }

  #clickButton({ command }, answer) {
    return this.callSession(
      "sendChat",
      answerQueries(command, () => answer),
    );
  }

  /** Performs the instruction `text` on the control `controlId`. */
  followInstruction({ text, controlId } = this.progress.instruction) {
    const [, kind, target] = /^(\w+) ?(.*)/.exec(controlId);
    const input = /type \*\*(.*?)\*\*/.exec(text)?.[1];
    return {
      seat: () => this.callSession("switchSeat", target),
      bar: () => this.callSession("typeInBar", target, input),
      chat: () =>
        this.#clickButton(
          this.buttons.find(({ command }) => command === target),
          input,
        ),
      send: () => this.callSession("sendChat", /`(.*?)`/.exec(text)[1]),
      next: () => this.callSession("operateTracker", "next"),
      close: () => this.callSession("operateTracker", "close"),
      token: () => this.callSession("select", [target]),
      action: () => this.callSession("sendChat", target),
      sheet: () => this.callSession("clickSheet", ...target.split(/ (.*)/, 2)),
    }[kind]();
  }

  /** Follows instructions until `stepNumber` is the current step or the lesson is complete. */
  async followUntil(stepNumber = Infinity) {
    for (
      let remainingActions = 40;
      this.progress.completedStepCount + 1 < stepNumber && !this.progress.isComplete;
      remainingActions--
    ) {
      if (!remainingActions || this.progress.hasDiverged)
        throw new Error(`${this.progress.feedback}\n${this.actionLog.join("\n")}`);
      await this.followInstruction();
    }
  }
}
