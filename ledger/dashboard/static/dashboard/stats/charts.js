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
const bars = (name) => ({ type: "bar", backgroundColor: colour(name), borderRadius: 2, maxBarThickness: 44 });

function draw(box) {
  const { labels, series } = JSON.parse(box.querySelector("script").textContent);
  const looks = [bars("--st-first"), bars("--st-second")], color = colour("--nt-quiet");
  return new Chart(box.querySelector("canvas"), {
    data: { labels, datasets: series.map((each, index) => ({ label: each.name, data: each.values, ...looks[index % looks.length] })) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        legend: { display: series.length > 1, align: "end", labels: { color, usePointStyle: true, boxHeight: 7, sort: (a, b) => a.datasetIndex - b.datasetIndex } },
        tooltip: { callbacks: { label: (point) => `${point.dataset.label} ${plain(point.parsed.y)}` } },
      },
      scales: {
        x: { stacked: true, offset: true, grid: { display: false }, border: { color: colour("--nt-line") }, ticks: { color, maxRotation: 0, autoSkipPadding: 24 } },
        y: { stacked: true, beginAtZero: true, grid: { color: colour("--nt-line", 0.7) }, border: { display: false }, ticks: { color, precision: 0, maxTicksLimit: 6, callback: plain } },
      },
    },
  });
}

export function drawCharts() {
  for (const chart of drawn) chart.destroy();
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  drawn = [...document.querySelectorAll(".st-chart")].map(draw);
}
