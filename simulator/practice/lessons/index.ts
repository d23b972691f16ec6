import { WOODEN_SHIELD } from "../game/setup.ts";
import { DEATH_SAVES_LESSON } from "./death-saves.ts";
import { INITIATIVE_LESSON } from "./initiative.ts";
import { LAST_STAND_LESSON } from "./last-stand.ts";
import type { Lesson } from "./lesson.ts";
import { SHIELD_BLOCK_LESSON } from "./shield-block.ts";

export const LESSONS = [
  SHIELD_BLOCK_LESSON,
  DEATH_SAVES_LESSON,
  LAST_STAND_LESSON,
  INITIATIVE_LESSON,
] as const;

export const FREE_PLAY_LESSON: Lesson = {
  id: "free-play",
  title: "Free play",
  shortTitle: "Free play",
  introduction:
    "A fresh install, with fair dice and both sheets. Only the GM sees the goblin. Follow the welcome, or send `!hk` for the menu.",
  heroes: [],
  setup: { fields: { Brann: WOODEN_SHIELD }, on2024Sheet: "Sable", hiddenGoblin: true },
  steps: [],
};
