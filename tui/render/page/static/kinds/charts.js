// Charts, and a link as a QR code.

import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Shape } from "./shapes.js";
import { isEmpty, spoken, Words } from "./text.js";

/** @import { Chart as ChartValue } from "../types.js" */

/**
 * Shares of a whole, one above another, as they changed.
 * @param {ChartValue} chart
 */
function Bands({ series, marked = 0 }) {
  const count = series[0].points.length;
  let floor = Array(count).fill(0);
  /** @param {number[]} heights */
  const edge = (heights) => heights.flatMap((height, x) => [`${x},${height}`, `${x + 1},${height}`]);
  const bands = series.map(({ points }, index) => {
    const ceiling = floor;
    floor = points.map((point, x) => ceiling[x] + point.number);
    return h("polygon", { class: `colour-${index}`, points: [...edge(ceiling), ...edge(floor).reverse()].join(" ") });
  });
  const legend = series.map(({ name, points }, index) =>
    h("li", null, Shape("full", `colour-${index}`), " ", Words(name), ` ${Math.round(100 * points[marked].number)}%`),
  );
  const mark = h("path", { class: "marked", d: `M${marked + 0.5} 0v1` });
  return [
    h(
      "svg",
      { class: "plot", viewBox: `0 0 ${count} 1`, preserveAspectRatio: "none", "aria-hidden": true },
      bands,
      mark,
    ),
    h("ul", { class: "legend" }, legend),
  ];
}

/** @param {ChartValue} chart */
function Columns({ series: [{ points }], description }) {
  const greatest = Math.max(...points.map((point) => point.number), 0.01);
  const columns = points.map((point) => {
    const style = { height: `${(85 * point.number) / greatest}%` };
    return h("span", { class: point.muted ? "muted" : "" }, Words(point.label), h("span", { style }));
  });
  return points.length > 0 && h("div", { class: "plot", role: "img", "aria-label": spoken(description) }, columns);
}

/** @param {ChartValue} chart */
function Grid({ series, title, description }) {
  const top = series.map(({ name }) => h("th", { scope: "col" }, Words(name)));
  const rows = series.map(({ name, points }) => {
    const cells = points.map(({ label, mark }) => h("td", { class: mark?.mark }, Words(label)));
    return h("tr", null, h("th", { scope: "row" }, Words(name)), cells);
  });
  return h(
    "table",
    null,
    h("caption", { class: "unseen" }, spoken(description)),
    h("tbody", null, h("tr", null, h("td", null, Words(title)), top), rows),
  );
}

/** @param {ChartValue} chart */
export function Chart(chart) {
  if (chart.layout === "grid") return Grid(chart);
  return [
    !isEmpty(chart.title) && h("h2", null, Words(chart.title)),
    chart.layout === "bands" ? Bands(chart) : Columns(chart),
    h("p", { class: "dim" }, Words(chart.caption)),
  ];
}

/** @param {import("../types.js").Link} link */
export function Link({ url, modules }) {
  const dark = modules.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = modules.length;
  const properties = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": filled(WORDS.qrCode, url) };
  return h("svg", properties, h("path", { d: dark.join("") }));
}
