import type { AmendmentId } from "../rules/amendments/registry.ts";
import { getRollType, hasBlindSaves } from "../rules/death-rule-registry.ts";
import { MEDICINE_DC } from "../rules/death-rule.ts";
import { type D20Roll, getRollTotal } from "../rules/dice/dice.ts";
import { hasSecretSaves } from "../rules/display/secrets.ts";
import type { HitEntry } from "../rules/history/history-window.ts";
import { renderAmendmentButton, renderRollButtons } from "./buttons.ts";
import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderGmButton,
  renderLine,
  renderPanel,
  renderPanelBody,
  renderSmallText,
} from "./components.ts";
import type { Html, HtmlContent } from "./html.ts";
import { PUBLIC_SHEET_ROLL_WARNING, ROLL_TYPE_LABELS } from "./shared-text.ts";
import { type BlockPreview, type CreatureView, formatTargetFlag } from "./view-models.ts";

// Whispers that prompt a player or the GM for a decision.

type NamedCreature = Pick<CreatureView, "id" | "name">;

export function renderQuestionPanel(
  title: string,
  text: string,
  label: string,
  command: string,
): Html {
  return renderPanel(title, [
    renderLine(text),
    renderButtonRow(renderButton(label, command, { isPrimary: true })),
  ]);
}

/** Renders a whisper without a header, which starts with the creature's `name`. */
const renderNamedWhisper = ({ name }: NamedCreature, ...text: HtmlContent[]): Html =>
  renderPanelBody([renderBold(name), text]);

export function renderRollPrompt(view: CreatureView): Html {
  const { creature, settings } = view;
  const warning =
    hasSecretSaves(creature, settings) &&
    renderSmallText(
      hasBlindSaves(creature, settings)
        ? "Only the GM sees what these buttons roll."
        : PUBLIC_SHEET_ROLL_WARNING,
    );
  const body = [renderButtonRow(renderRollButtons(view)), warning];
  return renderPanel(view.name, body, "plain", "Your roll");
}

const renderUseRollButton = (view: CreatureView, flags: string): Html =>
  renderButton("Use this roll", `!deathsave use ${flags} ${formatTargetFlag(view)}`, {
    isPrimary: true,
  });

/** `pendingRollId` identifies the second roll, and `entryId` the entry of the failed roll. */
export function renderSecondRollPrompt(
  view: CreatureView,
  entryId: number,
  pendingRollId: number,
  roll: D20Roll,
): Html {
  const text = ` has rolled already. With Inspiration or Lucky, this ${getRollTotal(roll)} can take that roll's place. `;
  return renderNamedWhisper(
    view,
    text,
    renderUseRollButton(view, `--hit ${entryId} --sheet ${pendingRollId}`),
  );
}

/** `pendingRollId` identifies a d20 rolled in chat, and not from a sheet. */
/** `entryId` is the history entry that overtook the roll. */
export function renderOvertakenRollPrompt(
  view: CreatureView,
  entryId: number,
  pendingRollId: number,
  roll: D20Roll,
): Html {
  const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
  return renderNamedWhisper(
    view,
    ` never rolled the ${name} that was due. Was that ${getRollTotal(roll)} for it? `,
    renderUseRollButton(view, `--hit ${entryId} --sheet ${pendingRollId}`),
  );
}

export function renderPlainRollPrompt(
  view: CreatureView,
  pendingRollId: number,
  roll: D20Roll,
): Html {
  const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
  const text = ` has a ${name} due. Was that ${getRollTotal(roll)} for it? `;
  const bonusNote = roll.bonus === 0 && "The sheet's bonus will be added. ";
  return renderNamedWhisper(
    view,
    text,
    bonusNote,
    renderUseRollButton(view, `--sheet ${pendingRollId}`),
  );
}

export function renderBlockPrompt(view: CreatureView, preview: BlockPreview): Html {
  const { hit, blockEvent, preventsKnockDown, destroysShield: destroys } = preview;
  const { amount, isLowerBound } = hit.action;
  const effects = [preventsKnockDown && "keeps you up", destroys && "destroys the shield"].filter(
    Boolean,
  );
  const outcome = [
    `: DR stops ${blockEvent.dr}, you take ${blockEvent.taken}, the shield ${blockEvent.shield}. `,
    effects.length > 0 && renderBold(`It ${effects.join(" and ")}. `),
  ];
  const text = `, hit for ${isLowerBound ? "at least " : ""}${amount}. If it was an attack, you can block`;
  const blockOption = {
    id: "block",
    entryId: hit.id,
    suggestedAnswer: isLowerBound ? amount : undefined,
  } as const;
  return renderNamedWhisper(
    view,
    text,
    isLowerBound ? ". " : outcome,
    renderAmendmentButton(view, blockOption, undefined, { isPrimary: true }),
  );
}

export function renderDamagePrompt(view: CreatureView, { id, action }: HitEntry): Html {
  const option = { id: "wrong-number", entryId: id, suggestedAnswer: action.amount } as const;
  const text = action.typed
    ? ": the HP went to 0, which hides the size of the hit. How much was it in all? "
    : ": the temporary HP went to 0. If that was a hit, how much was it in all? ";
  return renderNamedWhisper(
    view,
    text,
    renderAmendmentButton(view, option, "Give the damage", { isPrimary: true, flags: "--whole " }),
  );
}

export const renderFullDamagePrompt = (
  view: CreatureView,
  id: AmendmentId,
  entryId: number,
  minDamage: number,
): HtmlContent => [
  `The hit of ${minDamage} on ${view.name} stopped at 0, and may have been larger. This asks for the whole damage: `,
  renderAmendmentButton(view, { id, entryId, suggestedAnswer: minDamage }, undefined, {
    isPrimary: true,
  }),
];

export const renderEarlierHitPrompt = (
  view: CreatureView,
  { id, action }: HitEntry,
): HtmlContent => [
  `${view.name}'s temporary HP has gone to 0 since the hit of ${action.amount}. To block a hit that took it, put it back, and type !shieldblock with the damage. `,
  renderAmendmentButton(view, { id: "block", entryId: id }, `Block the hit of ${action.amount}`),
];

export const renderUseBarHint = (view: CreatureView): Html =>
  renderNamedWhisper(
    view,
    ": while the sheet shows 0 HP, its Damage box does nothing. Type further damage into the token's bar.",
  );

export const renderLongRestPrompt = (hero: NamedCreature): Html =>
  renderPanelBody([
    renderBold(hero.name),
    " is at full HP, and still carries failures. If that was a long rest, click to clear them. ",
    renderButton("Long rest", `!hk rest long ${formatTargetFlag(hero)}`),
  ]);

export function renderNewShieldPrompt(view: CreatureView, maxHp: number): Html {
  const text = "A destroyed shield was equipped again on the sheet. Is it a new one?";
  return renderQuestionPanel(
    view.name,
    text,
    "Yes, a new shield",
    `!hk set shield-hp ${maxHp} ${formatTargetFlag(view)}`,
  );
}

export function renderDeathSavesPrompt(view: CreatureView): Html {
  const text = "This player's NPC counts as a monster, and so is dead at 0 HP.";
  return renderQuestionPanel(
    view.name,
    text,
    "Make death saves",
    `!deathsave hero ${formatTargetFlag(view)}`,
  );
}

/** With `isSecondDie`, `rollTotal` is from the second d20, and counts only with advantage. */
export function renderMedicinePrompt(
  helper: NamedCreature,
  patients: NamedCreature[],
  rollTotal: number,
  pendingRollId: number,
  { isSecondDie }: { isSecondDie: boolean },
): Html {
  if (rollTotal < MEDICINE_DC)
    return renderNamedWhisper(
      helper,
      `: Medicine ${rollTotal} misses the DC ${MEDICINE_DC} to stabilize.`,
    );
  const buttons = patients.map(({ id, name }) =>
    renderButton(
      `Stabilize ${name}`,
      `!deathsave medicine ${id} --sheet ${pendingRollId} ${formatTargetFlag(helper)}`,
      { isPrimary: true },
    ),
  );
  const advantageNote = isSecondDie && "the first d20 misses. If it had advantage, ";
  return renderNamedWhisper(
    helper,
    ": ",
    advantageNote,
    `Medicine ${rollTotal} is enough to stabilize. `,
    buttons,
  );
}

const formatNames = (creatures: NamedCreature[]): string =>
  creatures.map(({ name }) => name).join(", ");
const formatIds = (creatures: NamedCreature[]): string => creatures.map(({ id }) => id).join(" ");

export function renderPlayOutPrompt(dyingHeroes: NamedCreature[]): Html {
  const text = `Still down: ${formatNames(dyingHeroes)}. If nobody helps, their turns can be played at once.`;
  return renderPanel("Anyone left to help?", [
    renderLine(text),
    renderButtonRow(
      renderButton("Play it out", `!deathsave playout --ids ${formatIds(dyingHeroes)}`, {
        isPrimary: true,
      }),
      renderButton("Next turn", `!hk turn --next --ids ${formatIds(dyingHeroes)}`),
    ),
  ]);
}

export function renderBleedOutConfirmation(dyingHeroes: NamedCreature[]): Html {
  const text = `Nothing but help stops the bleeding, so ${formatNames(dyingHeroes)} will die. Only a Constitution check that is not yet rolled could change that.`;
  const command = `!deathsave playout --confirm --ids ${formatIds(dyingHeroes)}`;
  return renderQuestionPanel("Play it out?", text, "Bleed to death", command);
}

/**
 * Describes the rows that a call for initiative finds on the tracker. `keptRollNames` are the
 * heroes whose rolls it keeps.
 */
export function renderExistingRowsNote(
  keptRollNames: string[],
  { hasOldRows }: { hasOldRows: boolean },
): HtmlContent[] {
  return [
    keptRollNames.length > 0 &&
      renderLine(`Rolled already, and that roll stands: ${keptRollNames.join(", ")}.`),
    renderButtonRow(hasOldRows && renderGmButton("Remove old rows", "!hk init tidy")),
  ].filter(Boolean);
}

/** Each `id` in `heroes` is the token that gets the row. */
export function renderMissingRowsPrompt(
  heroes: NamedCreature[],
  { offersRoll }: { offersRoll: boolean },
): Html {
  const text = `No row in the tracker, and so no turns: ${formatNames(heroes)}.`;
  if (!offersRoll) return renderPanel("Initiative", renderLine(text));
  const command = `!hk init --first --ids ${formatIds(heroes)}`;
  return renderQuestionPanel("Initiative", text, "Roll for them", command);
}

export const renderInitiativeCall = (existingRowsNote: HtmlContent): Html =>
  renderPanel("Initiative", [
    renderLine("Click here, or roll Perception on your sheet."),
    renderButtonRow(renderButton("Roll initiative", "!hk init --first", { isPrimary: true })),
    existingRowsNote,
  ]);

/** `pendingRollId` is a death save that was refused because it came out of turn. */
export const renderCountItButton = (view: CreatureView, pendingRollId: number): Html =>
  renderButton("Count it", `!deathsave count --sheet ${pendingRollId} ${formatTargetFlag(view)}`);
