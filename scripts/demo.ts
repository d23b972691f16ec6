// Runs two short combats with the built script in the simulator, and prints what the users see.
import type { ChatOutput } from "../simulator/driver/chat-output.ts";
import type { CreatureDriver } from "../simulator/driver/creature-driver.ts";
import { GameDriver } from "../simulator/driver/game-driver.ts";

const driver = new GameDriver();
const { game, gm, ann, bo } = driver;
const brann = driver.addHero({
  shield: "Wooden Shield",
  tools: ["Woodcarver's Tools"],
  perception_bonus: 2,
  ac: 18,
});
const sable = driver.addHero({
  name: "Sable",
  player: bo,
  hp: 22,
  max: 22,
  sheet: 2024,
  perception_bonus: 5,
  constitution_mod: 1,
});
const ogre = driver.addMonster({ name: "Ogre", hp: 40, wisdom_mod: -2 });
const creatures = [brann, sable, ogre];

const describeToken = ({ token, markers }: CreatureDriver) =>
  `${token.props.name} ${token.props.bar1_value}/${token.props.bar1_max} ${markers.join(" ")}`.trim();

async function runStep(title: string, action: () => Promise<ChatOutput>): Promise<ChatOutput> {
  const previousTokens = creatures.map(describeToken);
  const previousOrder = driver.turnOrder.join(", ");
  console.log(`\n> ${title}`);
  const output = await action();
  for (const { recipients, lines } of output.messages) {
    const names =
      recipients === "everyone"
        ? [recipients]
        : recipients.map((id) => game.find("player", id)?.props._displayname);
    console.log(`  chat, to ${names.join(" and ")}:`);
    for (const line of lines) console.log(`    | ${line}`);
  }
  for (const [index, description] of creatures.map(describeToken).entries()) {
    if (description !== previousTokens[index]) console.log(`  token: ${description}`);
  }
  if (previousOrder !== driver.turnOrder.join(", "))
    console.log(`  tracker: ${driver.turnOrder.join(", ")}`);
  return output;
}

function withDice(faces: number[], action: () => Promise<ChatOutput>): () => Promise<ChatOutput> {
  return () => {
    driver.queueDice(...faces);
    return action();
  };
}

console.log("HardKnocks in a simulated Roll20 game. The dice are loaded.");
await driver.start();

console.log("\n== Additional death saves, shield block and initiative ==");
await runStep(
  "The GM selects everyone and types !hk init",
  withDice([9, 12, 16], () => driver.sendChat(gm, "!hk init", ...creatures)),
);
await runStep("Next turn", () => driver.clickNext());
await runStep("The GM types -13 into Brann's bar", () => brann.typeInBar("-13"));
await runStep("Brann's player types !shieldblock", () => driver.sendChat(ann, "!shieldblock"));
const typoOutput = await runStep("The ogre hits again for 27, and the GM types -277", () =>
  brann.typeInBar("-277"),
);
const fixCard = await runStep("The GM clicks Fix", () => typoOutput.click("Fix"));
await runStep("The GM clicks Wrong number, and answers 27", () =>
  fixCard.click("Wrong number", gm, { answer: "27" }),
);
await runStep("Next turn", () => driver.clickNext());
await runStep(
  "Brann's player types !deathsave",
  withDice([7], () => driver.sendChat(ann, "!deathsave")),
);
await runStep("Next turn", () => driver.clickNext());
await runStep("Sable heals Brann: +8", () => brann.typeInBar("+8"));
const request = await runStep(
  "Brann's player types !hk rest short --hit-dice, with the ogre alive",
  () => driver.sendChat(ann, "!hk rest short --hit-dice"),
);
await runStep("The GM clicks Allow", () => request.click("Allow"));

console.log("\n== A Last Stand ==");
await driver.sendChat(gm, "!hk config death-rule last-stand");
await runStep("Much later, Sable has no Death Save left", () => sable.sendAsGm("!hk set saves 0"));
await runStep("Next turn", () => driver.clickNext());
const hitOutput = await runStep("The GM types -26 into Sable's bar", () => sable.typeInBar("-26"));
await runStep(
  "Sable's player clicks the button",
  withDice([4], () => hitOutput.click("Roll Constitution check", bo)),
);
await runStep("Two turns on", () => driver.clickNext(2));
await runStep("Sable's player types /roll 4d6+4", () => driver.sendChat(bo, "/roll 4d6+4"));
await runStep("The GM types -28 into the ogre's bar", () => ogre.typeInBar("-28"));
await runStep("A round later", () => driver.clickNext(3));
await runStep("The ogre takes 28 more", () => ogre.typeInBar("-28"));
await runStep("Next turn", () => driver.clickNext());
const fadingCard = await runStep("Two turns on", () => driver.clickNext(2));
await runStep("Sable's player clicks Pass away, and answers Yes", () =>
  fadingCard.click("Pass away", bo),
);
