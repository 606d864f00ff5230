// The card of the user's progress. Its data is that of `progress --json`.

import { byId, counted, svg } from "./elements.js";

const WIDTH = 320, HEIGHT = 64, DATES = 16, SLOTS = 10, GAP = 5;
const MOST_NAMED = 3;

export function showProgress({ games, wins, periods, patterns_missed, next_drill }) {
  byId("wins").textContent = games
    ? `You have won ${wins} of ${counted(games, "game")}.`
    : "Finish a game, and your wins and misses will show here.";
  byId("history").hidden = !games;
  const missed = Object.entries(patterns_missed).slice(0, MOST_NAMED);
  byId("missed").textContent = missed.length
    ? `Missed lately: ${missed.map(([name, count]) => `${name}\u00a0(${count})`).join(", ")}.`
    : "No needless guess lately.";
  byId("suggested").textContent = `Next drill: ${next_drill}`;
  if (games) drawChart(byId("chart"), periods);
}

function drawChart(chart, periods) {
  const pitch = WIDTH / SLOTS;
  const rates = periods.map((period) => period.needless_guesses / period.games);
  const top = Math.max(1, ...rates);
  const points = rates.map((rate, index) => [(index + 0.5) * pitch, HEIGHT * (0.92 - (0.84 * rate) / top)]);
  const told = periods.map(({ until, wins, games }, index) =>
    `Until ${day(until)}: won ${wins} of ${games}, with ${+rates[index].toFixed(1)} needless guesses a game.`);
  const bar = (index, share, kind) => svg(
    "rect",
    { x: index * pitch + GAP / 2, y: HEIGHT * (1 - share), width: pitch - GAP, height: HEIGHT * share, rx: 3, class: kind },
    svg("title", {}, told[index] ?? ""),
  );
  const [first, last] = [periods[0], periods.at(-1)].map((period) => day(period.until));
  const dateAt = (x, anchor, text) => svg("text", { x, y: HEIGHT + DATES - 3, "text-anchor": anchor }, text);
  chart.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT + DATES}`);
  chart.setAttribute("aria-label", told.join(" "));
  chart.replaceChildren(
    ...Array.from({ length: SLOTS }, (_, index) => bar(index, 1, "slot")),
    ...periods.map(({ wins, games }, index) => bar(index, wins / games, "won")),
    svg("polyline", { points }),
    ...points.map(([cx, cy]) => svg("circle", { cx, cy, r: 4 })),
    dateAt(GAP / 2, "start", first),
    dateAt(Math.max(3, periods.length) * pitch - GAP / 2, "end", last === first ? "" : last),
  );
}

function day(date) {
  return new Date(`${date}T12:00`).toLocaleDateString("en", { day: "numeric", month: "short" });
}
