// Puts questions to the pad's rules, for tests/ledger/pad/test_rules_on_the_phone.py.
// It reads { games, questions } as JSON, each question being [function, game's key, ...arguments], and writes the answers.
import { readFileSync } from "node:fs";
import * as rules from "../../ledger/pad/static/pad/rules/games.js";

const { games, questions } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(questions.map(([name, key, ...rest]) => rules[name](games[key], ...rest))));
