// The self-test's chat cards. All but `gmOnly` are whispered to the GM.
import {
  type PanelTone,
  renderBold,
  renderButton,
  renderButtonRow,
  renderCard,
  renderLine,
  renderPanel,
  renderRollQuery,
  renderSmallText,
} from "../../cards/components.ts";
import { type Html, html, type HtmlContent } from "../../cards/html.ts";
import type { HeroReference } from "../hero/hero.ts";
import { MIN_MAX_HP, type StartViolation } from "../preconditions.ts";
import type { StepResult } from "../results.ts";

export const COMMAND_NAME = "!hk-selftest";
export const HANDOUT_NAME = "HardKnocks self-test";

const MAX_LISTED_NAMES = 8;
const MAX_ERROR_LENGTH = 300;

export interface Prompt {
  instruction: string;
  /** Adds a button with this roll query. */
  question?: string;
}

const renderSelfTestCard = (body: HtmlContent, tone?: PanelTone): Html =>
  renderCard(renderPanel("Self-test", body, tone));

const renderNotice = (text: string, ...buttons: Html[]): Html =>
  renderSelfTestCard([renderLine(text), renderButtonRow(buttons)]);

const STOP_BUTTON = renderButton("Stop", `${COMMAND_NAME} stop`);

export const NOTICE_CARDS = {
  gmOnly: renderNotice("Only the GM can run the self-test."),
  usage: renderNotice(`Type ${COMMAND_NAME} to begin, or ${COMMAND_NAME} stop to end it.`),
  selectToken: renderNotice(
    `Select one token of a spare hero, with a bar linked to the sheet's HP. Then type ${COMMAND_NAME} again.`,
  ),
  notRunning: renderNotice("No self-test is running."),
  stepOver: renderNotice("That step is over."),
  stopping: renderNotice("Stopping."),
};

export const ALREADY_RUNNING_CARD = renderNotice(
  "A self-test has not ended yet. Stop ends it, and puts the game back.",
  STOP_BUTTON,
);
export const STARTED_CARD = renderNotice(
  'The automatic part takes one or two minutes. Ignore the cards that go by, and touch nothing until a card says "Your turn".',
  STOP_BUTTON,
);
export const RESTORING_CARD = renderNotice("Putting the game back. Wait for the result.");

const renderStartButton = (label: string, subcommand: string, { tokenId }: HeroReference): Html =>
  renderButton(label, `${COMMAND_NAME} ${subcommand} ${tokenId}`, { isPrimary: true });

export function renderIntroductionCard(hero: HeroReference): Html {
  return renderSelfTestCard([
    renderLine(["This takes about five minutes. Run it in ", renderBold("a copy of your game.")]),
    renderLine([
      "It will hit, heal and rest ",
      renderBold(hero.name),
      ". That changes HP, markers, death save boxes, the shield, Hit Dice, spell slots, resources and the spell save DC.",
    ]),
    renderLine(
      "It will also change the turn tracker and some settings. One is the death rule, which shows in every hero's boxes.",
    ),
    renderLine("All of that is put back at the end. The cards stay in the chat."),
    renderButtonRow(renderStartButton("Start", "start", hero)),
    renderSmallText(`${COMMAND_NAME} stop ends it at any point.`),
  ]);
}

function describeViolation({ reason, names }: StartViolation): string {
  const suffix = names.length > MAX_LISTED_NAMES ? " and more" : "";
  const nameList = names.slice(0, MAX_LISTED_NAMES).join(", ") + suffix;
  const prefix = "The test changes the death rule, which";
  return {
    "not-a-hero": `HardKnocks does not count ${nameList} as a hero. Select a hero's token, or type !hk check to learn why.`,
    "unfit-hero": `${nameList} must be up, with a maximum of at least ${MIN_MAX_HP} HP.`,
    "tracker-open": "Close the turn tracker first. The test needs it for itself.",
    down: `${prefix} needs every hero up or dead. First heal ${nameList}.`,
    "secret-death": `${prefix} would give away a secret death. First reveal that of ${nameList}.`,
    "unknown-ticks": `${prefix} would wipe the death save boxes of ${nameList}. HardKnocks does not count those ticks, so it could not put them back.`,
  }[reason];
}

export function renderViolationCard(violation: StartViolation, hero: HeroReference): Html {
  const retryButton =
    violation.reason === "unknown-ticks"
      ? renderStartButton("Clear them and start", "clear", hero)
      : renderStartButton("Start", "start", hero);
  return renderSelfTestCard(
    [
      renderLine(describeViolation(violation)),
      renderButtonRow(violation.reason !== "not-a-hero" && retryButton),
    ],
    "warning",
  );
}

export function renderPromptCard(
  step: { id: string; number: number; count: number },
  { instruction, question }: Prompt,
  previousResult: StepResult | undefined,
): Html {
  const formatCommand = (subcommand: string): string => `${COMMAND_NAME} ${subcommand} ${step.id}`;
  const questionButton =
    !!question &&
    renderButton("Ask me", html`${formatCommand("answer")} ${renderRollQuery(question)}`, {
      isPrimary: true,
    });
  const body = [
    previousResult &&
      renderSmallText(`Last step: ${previousResult.title}, ${previousResult.outcome}.`),
    renderLine(renderBold(instruction)),
    renderSmallText('Then wait for the next "Your turn". If nothing happens, click "I did that".'),
    renderButtonRow(
      questionButton,
      renderButton("Skip", formatCommand("skip")),
      renderButton("I did that", formatCommand("check")),
      STOP_BUTTON,
    ),
  ];
  const label = `${step.number} of ${step.count}`;
  return renderCard(renderPanel("Self-test: Your turn", body, "warning", label));
}

export function formatOutcomeCounts(results: StepResult[]): string {
  return ["PASS", "FAIL", "SKIPPED"]
    .map((name) => `${results.filter(({ outcome }) => outcome === name).length} ${name}`)
    .join(", ");
}

export function formatResultDetails({ reason, mismatches }: StepResult): string[] {
  const lines = mismatches.map(
    ({ name, expected, actual }) => `${name}: expected ${expected}, actual ${actual}`,
  );
  return reason ? [reason, ...lines] : lines;
}

export function renderResultCard(results: StepResult[]): Html {
  const failures = results.filter(({ outcome }) => outcome === "FAIL");
  const passTone = results.every(({ outcome }) => outcome === "PASS") ? "good" : "plain";
  return renderSelfTestCard(
    [
      renderLine(renderBold(formatOutcomeCounts(results))),
      failures.map(({ title, reason }) => [
        renderLine(`FAIL: ${title}`),
        !!reason && renderSmallText(reason),
      ]),
      renderLine(
        `The report is the handout "${HANDOUT_NAME}" in your Journal. Send its text to whoever gave you HardKnocks, even if nothing failed.`,
      ),
    ],
    failures.length ? "danger" : passTone,
  );
}

export const renderErrorCard = (error: unknown): Html =>
  renderSelfTestCard(renderLine(String(error).slice(0, MAX_ERROR_LENGTH)), "danger");
