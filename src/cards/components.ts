import { type D20Roll, getRollTotal } from "../rules/dice/dice.ts";
import { flattenContent, Html, html, type HtmlContent, joinHtml } from "./html.ts";

// Each style sets both `background` and `color`, so that it looks the same in Roll20's dark mode.
export const TONE_STYLES = {
  plain: html`background:#39424e;color:#fff`,
  good: html`background:#25633a;color:#fff`,
  danger: html`background:#9c2323;color:#fff`,
  warning: html`background:#855200;color:#fff`,
  dead: html`background:#17171a;color:#fff`,
  glory: html`background:#2a1608;color:#ffd467`,
};
export type PanelTone = keyof typeof TONE_STYLES;

const BUTTON_STYLE = html`display:inline-block;margin:3px 4px 0 0;padding:3px 8px;border-radius:4px;font-size:12px;text-decoration:none;border:1px solid #39424e`;

const GM_ROW_STYLE = html`margin-top:5px;border-top:1px solid #e2dccd;font-size:11px;color:#555049`;
const GM_BUTTON_STYLE = html`display:inline-block;padding:2px 3px;border:0;background:#fbf8f1;color:#555049;text-decoration:underline`;

export function renderButton(
  label: string,
  command: HtmlContent,
  { isPrimary = false } = {},
): Html {
  const colourStyle = isPrimary
    ? html`${TONE_STYLES.plain};font-weight:bold`
    : html`background:#fff;color:#28303a`;
  return html`<a href="${command}" style="${BUTTON_STYLE};${colourStyle}">${label}</a>`;
}

class GmButton extends Html {}

/** Renders a GM-only button. A player's click sends a request to the GM. */
export function renderGmButton(label: string, command: HtmlContent): Html {
  return new GmButton(html`<a href="${command}" style="${GM_BUTTON_STYLE}">${label}</a>`.markup);
}

export const isGmButton = (content: HtmlContent): boolean => content instanceof GmButton;

/** Renders a roll query, which Roll20 replaces with the answer of the user who clicks. */
export function renderRollQuery(question: string, ...answers: string[]): Html {
  return html`?{${joinHtml([question, ...answers], html`|`)}}`;
}

export const renderLine = (content: HtmlContent): Html =>
  html`<div style="margin:2px 0">${content}</div>`;
/** Renders one item of a list whose items span several lines. */
export const renderListItem = (content: HtmlContent): Html =>
  html`<div style="margin:4px 0 8px">${content}</div>`;
export const renderBold = (content: HtmlContent): Html => html`<b>${content}</b>`;

export function renderSmallText(content: HtmlContent): Html {
  return html`<div style="margin:2px 0;font-size:11px;line-height:14px;color:#555049">${content}</div>`;
}

/** Renders the buttons in `content`, with the GM buttons on a separate row below the others. */
export function renderButtonRow(...content: HtmlContent[]): Html | false {
  const buttons = flattenContent(content);
  const gmButtons = buttons.filter(isGmButton);
  const playerButtons = buttons.filter((button) => !isGmButton(button));
  const gmRow = gmButtons.length > 0 && html`<div style="${GM_ROW_STYLE}">GM ${gmButtons}</div>`;
  return playerButtons.length ? html`<div>${playerButtons}</div>${gmRow}` : gmRow;
}

export function renderPanel(
  title: HtmlContent,
  body: HtmlContent,
  tone: PanelTone = "plain",
  label = "",
): Html {
  const tag =
    label && html`<span style="float:right;margin-left:8px;font-size:11px">${label}</span> `;
  const header = html`<div style="padding:3px 8px;font-weight:bold;${TONE_STYLES[tone]}">${tag}${title}</div>`;
  return html`${header}${renderPanelBody(body)}`;
}

/** Renders a panel without a header. */
export const renderPanelBody = (content: HtmlContent): Html =>
  html`<div style="padding:4px 8px 6px">${content}</div>`;

export function renderCard(panels: HtmlContent): Html {
  return html`<div style="border:1px solid #6f695e;border-radius:6px;overflow:hidden;background:#fbf8f1;color:#221f1a;font-size:13px;font-style:normal;line-height:18px;text-align:left;word-wrap:break-word">${panels}</div>`;
}

const formatSignedTerm = (value: number): string => ` ${value < 0 ? "-" : "+"} ${Math.abs(value)}`;

const ROLL_SOURCE_LABELS = {
  script: "",
  typed: "typed",
  sheet: "from the sheet",
  chat: "from chat",
  "last-stand": "Last Stand",
};

/** Renders `roll` as "d20 14 + 3 + 2 (Bless 1d4) = 19", followed by its source and any caveats. */
export function renderRollBreakdown(roll: D20Roll): Html {
  const parts = (roll.parts ?? []).map(
    ({ label, value }) => `${formatSignedTerm(value)} (${label})`,
  );
  const modifiers = [roll.bonus ? formatSignedTerm(roll.bonus) : "", ...parts].join("");
  const { natural, faces, unusedFace, unparsedModifiers, exhaustion } = roll;
  const remarks = [
    ROLL_SOURCE_LABELS[roll.source],
    (faces.length > 1 || faces[0] !== natural) && `rolled ${faces.join(" and ")}`,
    unusedFace && `the first d20 counts, not the ${unusedFace}`,
    exhaustion && `exhaustion's -${exhaustion} may be missing`,
    unparsedModifiers && `could not read, so left out: ${unparsedModifiers.join(", ")}`,
  ].filter(Boolean);
  const remarkSuffix = remarks.length > 0 && ` (${remarks.join("; ")})`;
  return html`d20 ${modifiers && `${natural}${modifiers} = `}${renderBold(getRollTotal(roll))}${remarkSuffix}`;
}

export function formatDuration(seconds: number): string {
  const parts = {
    h: Math.floor(seconds / 3600),
    min: Math.floor(seconds / 60) % 60,
    s: seconds % 60,
  };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? `${count} ${unit}` : []))
    .join(" ");
}
