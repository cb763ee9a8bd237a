// Draws each .st-chart from the JSON inside it, with the Chart.js that Unfold loads.
const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
let drawn = [];

// Chart.js can't read the oklch() colours of the theme, so a canvas turns them into rgba().
function colour(name, alpha = 1) {
  pixel.fillStyle = getComputedStyle(document.body).getPropertyValue(name);
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha})`;
}

const plain = (number) => number.toLocaleString("en").replace("-", "−");
const signed = (number) => (number > 0 ? "+" : "") + plain(number);
const bars = (name) => ({ type: "bar", backgroundColor: colour(name), borderRadius: 2, maxBarThickness: 44, order: 1 });
const line = (name, count) => ({
  type: "line", borderColor: colour(name), backgroundColor: colour(name), borderWidth: 2, pointRadius: count < 30 ? 2.5 : 0,
});

const KINDS = {
  activity: () => ({ looks: [bars("--st-first"), bars("--st-second")], stacked: true }),
  places: () => ({ looks: [bars("--st-first")], everyLabel: true }),
  rating: (count) => ({ looks: [line("--st-first", count)], fromZero: false }),
  balance: (count) => ({
    looks: [{ ...line("--nt-ink", count), fill: { target: "origin", above: colour("--nt-win", 0.22), below: colour("--nt-loss", 0.22) } }],
    show: signed,
  }),
  hands: () => ({
    looks: [bars("--st-first"), { ...line("--st-second", 0), showLine: false, pointStyle: "rectRot", pointRadius: 4.5 }],
    everyLabel: true,
  }),
};

function draw(box) {
  const { kind, labels, series } = JSON.parse(box.querySelector("script").textContent);
  const { looks, stacked = false, everyLabel = false, fromZero = true, show = plain } = KINDS[kind](labels.length);
  const color = colour("--nt-quiet");
  const spaced = everyLabel ? { autoSkip: false, maxRotation: 90 } : { maxRotation: 0, autoSkipPadding: 24 };
  return new Chart(box.querySelector("canvas"), {
    data: { labels, datasets: series.map((each, index) => ({ label: each.name, data: each.values, ...looks[index % looks.length] })) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        legend: { display: series.length > 1, align: "end", labels: { color, usePointStyle: true, boxHeight: 7, sort: (a, b) => a.datasetIndex - b.datasetIndex } },
        tooltip: { callbacks: { label: (point) => `${point.dataset.label} ${show(point.parsed.y)}` } },
      },
      scales: {
        x: { stacked, offset: looks[0].type === "bar" || labels.length === 1, grid: { display: false }, border: { color: colour("--nt-line") }, ticks: { color, ...spaced } },
        y: { stacked, grace: stacked ? 0 : "3%", beginAtZero: fromZero, grid: { color: colour("--nt-line", 0.7) }, border: { display: false }, ticks: { color, precision: 0, maxTicksLimit: 6, callback: show } },
      },
    },
  });
}

export function drawCharts() {
  for (const chart of drawn) chart.destroy();
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  drawn = [...document.querySelectorAll(".st-chart")].map(draw);
}
