import assert from "node:assert/strict";
import test from "node:test";
import { endingYear, periodToReview } from "../../ledger/pad/static/pad/club/review-link.js";
import { podiumOf, standingOf } from "../../ledger/pad/static/pad/review/telling.js";

const year = (number, key = `year-${number}`) => ({ key, season: null, first_day: `${number}-01-01`, last_day: `${number}-12-31` });
const [ALL, SEASON] = [{ key: "all", season: null }, { key: "season-1", season: 1 }];

test("a year is ending from 15 December to the end of January", () => {
  const days = ["2025-12-14", "2025-12-15", "2026-01-01", "2026-01-31", "2026-02-01"];

  assert.deepEqual(days.map((day) => endingYear(new Date(`${day}T12:00`))), [null, 2025, 2025, 2025, null]);
});

test("in January the tabs offer last year, unless the reader chose another period that has a review", () => {
  const periods = [SEASON, ALL, year(2026, "year"), year(2026), year(2025)];
  const offered = (period, chosen, ending) => {
    globalThis.location = { search: chosen ? `?period=${period.key}` : "" };
    const found = periodToReview({ period, periods }, ending);
    return [found.period.key, found.timely];
  };

  assert.deepEqual(offered(ALL, false, 2025), ["year-2025", true]);
  assert.deepEqual(offered(SEASON, false, 2025), ["year-2025", true]);
  assert.deepEqual(offered(SEASON, true, 2025), ["season-1", true]);
  assert.deepEqual(offered(periods[2], true, 2025), ["year-2026", true]);
  assert.deepEqual(offered(SEASON, false, null), ["season-1", false]);
  assert.deepEqual(offered(ALL, true, null), ["year-2026", false]);
});

test("equals stand on one step, and a long list of them is counted", () => {
  const standings = [1, 1, 3, 3, 3, 3, 7].map((place, at) => ({ name: "ABCDEFG"[at], label: "", place, total: 5 - place }));

  assert.deepEqual(podiumOf({ standings, period: ALL }), [{ place: 1, names: "A, B", points: "+4" }, { place: 3, names: "C, D and 2 more", points: "+2" }]);
});

test("a curve is headed by something to be glad of, and the total is never hidden", () => {
  const headed = (place, ...totals) => {
    const curve = totals.map((points, at) => ({ day: `2025-03-0${at + 1}`, points }));
    const { figure, note } = standingOf({ place, players: 8, total: totals.at(-1), league_points: null, rounds: 40, curve }, { period: year(2025) });
    return [figure, note];
  };

  assert.deepEqual(headed(2, 30, 12), ["+12", "No. 2 of 8"]);
  assert.deepEqual(headed(7, 5, 9, -20), ["+9", "Total −20"]);
  assert.deepEqual(headed(8, -5, -30), ["40", "Total −30"]);
});
