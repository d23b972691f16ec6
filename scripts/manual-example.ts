// Runs the example combat of docs/running.md with the built script, and writes its cards there.
import { readFile, writeFile } from "node:fs/promises";
import { format, resolveConfig } from "prettier";
import type { ChatOutput } from "../simulator/driver/chat-output.ts";
import { GameDriver } from "../simulator/driver/game-driver.ts";

const MANUAL_PATH = "docs/running.md";

const driver = new GameDriver();
const { game, gm, ann, bo } = driver;
const brann = driver.addHero({ shield: "Shield", tools: ["Smith's Tools"], perception_bonus: 2 });
const sable = driver.addHero({ name: "Sable", player: bo, hp: 20, max: 20, perception_bonus: 5 });
const ogre = driver.addMonster({ name: "Ogre", hp: 59, wisdom_mod: -2 });
const RECIPIENT_NAMES = {
  [gm.id]: "the GM",
  [ann.id]: "Brann's player",
  [bo.id]: "Sable's player",
};
const paragraphs: string[] = [];

/** Appends `text` to `paragraphs`, followed by the cards that `action` produces. */
async function addStep(
  text: string,
  action: () => Promise<ChatOutput>,
  ...faces: number[]
): Promise<ChatOutput> {
  driver.queueDice(...faces);
  const output = await action();
  const cards = output.messages.map(({ recipients, lines }) => {
    const audience =
      recipients === "everyone"
        ? "everyone"
        : recipients.map((id) => RECIPIENT_NAMES[id]).join(" and ");
    return [`To ${audience}:`, ...lines.map((line) => `  ${line}`)].join("\n");
  });
  paragraphs.push(text, ...(cards.length ? ["```text\n" + cards.join("\n\n") + "\n```"] : []));
  return output;
}

await driver.start();
const menu = await driver.sendChat(gm, "!hk");
const initiativeCall = await addStep(
  "**1. Call for initiative.** Type `!hk` for the menu, and click Call for initiative.",
  () => menu.click("Call for initiative"),
);
await addStep(
  "Brann's player clicks the button. The roll goes into the turn tracker.",
  () => initiativeCall.click("Roll initiative", ann),
  7,
);
await addStep(
  "Sable's player rolls Perception on her sheet, which counts too.",
  () => sable.clickSheet("perception"),
  8,
);
await addStep(
  "You select the ogre, and click Initiative in the menu.",
  () => menu.click("Initiative", gm, { selected: [ogre] }),
  19,
);
const blockOffer = await addStep(
  "**2. Type damage into the bar.** The ogre goes first, and hits Brann. You type `-13` into Brann's bar. His shield's Damage Reduction (DR) would stop 5, and he and the shield would share the rest.",
  () => brann.typeInBar("-13"),
);
await addStep("Brann's player clicks Shield block. The script puts his HP right.", () =>
  blockOffer.click("Shield block", ann),
);
const typoOutput = await addStep(
  "**3. Put a mistake right.** The ogre hits Sable for 22, but you type `-222`.",
  () => sable.typeInBar("-222"),
);
const fixCard = await addStep(
  "You click Fix. Under each button, the card says what that button would do.",
  () => typoOutput.click("Fix"),
);
await addStep("You click Wrong number, and answer 22.", () =>
  fixCard.click("Wrong number", gm, { answer: "22" }),
);
const turnPrompt = await addStep(
  "**4. Click Next on the turn tracker.** Sable's turn starts.",
  () => driver.clickNext(),
);
await addStep(
  "Sable's player clicks Roll death save.",
  () => turnPrompt.click("Roll death save", bo),
  6,
);
await driver.clickNext();
await addStep(
  "**5. Type healing into the bar.** You click Next, and Brann gives Sable a potion. You type `+7`.",
  () => sable.typeInBar("+7"),
);
await ogre.typeInBar("-59");
await addStep(
  "**6. Close the turn tracker** when the fight is over. The ogre's death does not end the fight by itself.",
  () => driver.runAndSettle(() => (game.tracker.open = false)),
);
const restCard = await addStep("**7. Rest.** You click Short rest in the menu.", () =>
  menu.click("Short rest"),
);
await addStep(
  "Sable's player clicks that button. Rolling a Hit Die on her sheet would do the same.",
  () => restCard.click("Sable spent Hit Dice", bo),
);

const page = (await readFile(MANUAL_PATH, "utf8")).replace(
  /(<!-- generated: fight -->)[^]*?(<!-- end -->)/,
  (_, start, end) => [start, ...paragraphs, end].join("\n\n"),
);
await writeFile(
  MANUAL_PATH,
  await format(page, { ...(await resolveConfig(MANUAL_PATH)), filepath: MANUAL_PATH }),
);
