// The scripts that predate the checks. They get no lint and no types, only the check of their syntax. The list only shrinks.
import { readFileSync } from "node:fs";

export const unchecked = readFileSync(new URL("unchecked.txt", import.meta.url), "utf8").split(/\s+/).filter(Boolean);
