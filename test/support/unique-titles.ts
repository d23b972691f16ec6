// A failure is identified by its title, so titles must be unique within a file.
import { beforeEach } from "vitest";

const idsByTitle = new Map();

beforeEach(({ task: { id, fullName } }) => {
  if (idsByTitle.getOrInsert(fullName, id) !== id) throw new Error("Another test has this title.");
});
