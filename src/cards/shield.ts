import type { Shield, ShieldRepairViolation } from "../rules/creature.ts";
import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderGmButton,
  renderLine,
  renderPanel,
  renderRollQuery,
} from "./components.ts";
import { html, type Html, type HtmlContent } from "./html.ts";
import { type CreatureView, formatTargetFlag } from "./view-models.ts";

export const renderShieldButton = (view: CreatureView): Html =>
  renderButton("Shield", `!hk shield ${formatTargetFlag(view)}`);

export const renderGiveShieldButtons = (view: { id: string }): Html[] =>
  ["metal", "wood"].map((material) =>
    renderButton(
      `Give a ${material} shield`,
      `!shieldblock equip ${material} ${formatTargetFlag(view)}`,
    ),
  );

export const describeRenamedShield = (name: string, { hp, maxHp, dr, material }: Shield): string =>
  `${name}'s shield now has ${hp}/${maxHp} HP, DR ${dr} (${material}).`;

function renderShieldEditButtons(
  view: CreatureView,
  { material, dr, hp, maxHp, tool }: Shield,
): HtmlContent {
  const targetFlag = formatTargetFlag(view);
  const statFlags = html`--dr ${renderRollQuery("Damage Reduction", String(dr))} --hp ${renderRollQuery("Maximum HP", String(maxHp))}`;
  return [
    renderGmButton(
      "Set HP",
      html`!hk set shield-hp ${renderRollQuery("The shield's HP", String(hp))} ${targetFlag}`,
    ),
    renderGmButton(
      "Set numbers",
      html`!shieldblock equip ${material} ${statFlags} ${tool && `--tool ${tool.replace(/[^\p{L}' ]/gu, "")} `}${targetFlag}`,
    ),
    renderGmButton(
      "New shield",
      html`!shieldblock equip ${renderRollQuery("Material", "metal", "wood")} ${targetFlag}`,
    ),
  ];
}

/** `restRepair` is the HP that a rest repairs, or the violation that prevents the repair. */
export function renderShieldPanel(
  view: CreatureView,
  restRepair: number | ShieldRepairViolation,
  { isGm }: { isGm: boolean },
): Html {
  const { shield, offersMuted } = view.creature;
  const renderFrame = (...body: HtmlContent[]): Html =>
    renderPanel(view.name, body, "plain", "Shield");
  if (!shield)
    return renderFrame(
      renderLine("Has no shield in hand."),
      isGm && renderButtonRow(renderGiveShieldButtons(view)),
    );
  const { material, hp, maxHp, dr } = shield;
  return renderFrame(
    renderLine([
      renderBold(`${hp}/${maxHp} HP, DR ${dr}`),
      material !== "other" && ` (${material})`,
      hp === 0 && ": destroyed",
    ]),
    renderLine(
      typeof restRepair === "number"
        ? `Each rest mends ${restRepair} HP.`
        : `A rest does not mend it, since ${describeShieldRepairViolation(restRepair, shield.tool)}.`,
    ),
    hp < maxHp &&
      renderLine(
        `Repair makes it whole, as a smith or Mending does.${isGm ? "" : " It asks the GM."}`,
      ),
    offersMuted &&
      renderLine("Offers to block are muted. Click Mute offers again to get them back."),
    renderButtonRow(
      hp < maxHp &&
        renderButton("Repair", `!shieldblock repair whole ${formatTargetFlag(view)}`, {
          isPrimary: true,
        }),
      renderButton("Mute offers", `!shieldblock mute ${formatTargetFlag(view)}`),
      isGm && renderShieldEditButtons(view, shield),
    ),
  );
}

export function describeShieldRepairViolation(
  violation: ShieldRepairViolation,
  tool: string,
): string {
  if (violation === "destroyed") return "it is destroyed";
  const proficiency = violation === "no-shield-proficiency" ? "shields" : tool;
  return `that takes proficiency with ${proficiency || "a tool that the GM names"}`;
}
