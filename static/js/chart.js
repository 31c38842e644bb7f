// Draws each {% chart spec label %} with uPlot. The pointer, a finger or the arrow keys read
// values off it; dragging with a mouse zooms, and a double click or Escape zooms out.
//
// spec = {
//   x: {values, format, label?, names?},   names: one for each value, for categories
//   y: {format, currency?, zero?},         zero: always show 0
//   series: [{label, values, colour, style?, fill?, quiet?, notes?}],
//   bands?: [{upper, lower, colour}],      shade between two series, given by index
//   spans?: [{from, to, colour}],          shade a stretch of x
// }
// format: "number", "money" (amounts, not cents), "percent" (0.05 is 5%) or "day" (epoch seconds).
// colour: a colour of base.css: "accent", "win", "loss", "warn", "violet" or "muted".
// style: "line", "dashed", "thin", "points" or "bars". A null value is a gap.
// quiet: left out of the legend. notes: {index: text} to show in place of a value.
import { formatMoney, formatNumber, language } from "./numbers.js";
import { enhance } from "./site.js";

const DAY = 86400;
const dark = matchMedia("(prefers-color-scheme: dark)");

function colour(name, opacity = 1) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return (
    hex +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, "0")
  );
}

function formatDay(seconds, parts = { day: "numeric", month: "short", year: "numeric" }) {
  return new Date(seconds * 1000).toLocaleDateString(language, { timeZone: "UTC", ...parts });
}

function format(axis, value, options = {}) {
  if (axis.format === "day") return formatDay(value);
  if (axis.format === "money") return formatMoney(value, axis.currency, options);
  const style = axis.format === "percent" ? "percent" : "decimal";
  return formatNumber(value, { style, maximumFractionDigits: 2, ...options });
}

function ticks(axis) {
  return (plot, values, index, space, step) =>
    values.map((value) => {
      if (axis.names) {
        const name = axis.names[axis.values.indexOf(value)] ?? "";
        const most = Math.max(Math.floor((space - 4) / 6.5), 3);
        return name.length > most ? `${name.slice(0, most - 1).trimEnd()}…` : name;
      }
      if (axis.format === "day") {
        if (step >= 365 * DAY) return formatDay(value, { year: "numeric" });
        return formatDay(value, { month: "short", [step >= 28 * DAY ? "year" : "day"]: "numeric" });
      }
      const notation = step >= 500 && Math.max(...values.map(Math.abs)) >= 1e4 ? "compact" : "standard";
      return format(axis, value, { notation, minimumFractionDigits: 0, maximumFractionDigits: 3 });
    });
}

function axes({ x, y }) {
  const font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const shared = { font, stroke: () => colour("muted"), ticks: { show: false } };
  const days = [1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650, 9125].map((n) => n * DAY);
  const steps = x.format === "day" ? days : x.names && [1, 2, 3, 4, 6, 12, 24, 60, 120, 600, 6000];
  const widest = (labels) => Math.max(0, ...(labels ?? []).map((label) => label.length));
  return [
    {
      ...shared,
      values: ticks(x),
      size: 28,
      grid: { show: false },
      space: !x.names ? 84 : x.names.length <= 8 ? 1 : Math.min(widest(x.names), 16) * 7 + 10,
      ...(steps && { incrs: steps }),
      ...(x.label && { label: x.label, labelFont: font, labelSize: 18 }),
    },
    {
      ...shared,
      values: ticks(y),
      space: 32,
      grid: { stroke: () => colour("line"), width: 1 },
      size: (plot, labels) => widest(labels) * 7.2 + 12,
    },
  ];
}

function seriesOptions(series, all) {
  const stroke = () => colour(series.colour, series.style === "thin" ? 0.45 : 1);
  const line = { stroke, width: 2, points: { show: series.values.length === 1, fill: stroke } };
  if (series.fill) line.fill = () => colour(series.colour, 0.09);
  if (series.style === "thin") return { ...line, width: 1 };
  if (series.style === "dashed") return { ...line, dash: [5, 5] };
  if (series.style === "points") {
    return { ...line, paths: () => null, points: { show: true, size: 9, fill: stroke, stroke: () => colour("card") } };
  }
  if (series.style !== "bars") return line;
  const bars = all.filter((other) => other.style === "bars");
  const width = 0.76 / bars.length;
  const left = -0.38 + width * bars.indexOf(series);
  const disp = {
    x0: { unit: 1, values: (plot) => plot.data[0].map((x) => x + left) },
    size: { unit: 1, values: () => [width] },
  };
  return { stroke, fill: stroke, width: 0, points: { show: false }, paths: uPlot.paths.bars({ disp }) };
}

function legend(spec, index) {
  const make = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });
  const items = [];
  for (const series of spec.series.filter((each) => !each.quiet)) {
    const value = series.values[index];
    if (index != null && value == null) continue;
    const item = make("span");
    const key = Object.assign(make("i"), { className: series.style ?? "line" });
    key.style.color = `var(--${series.colour})`;
    item.append(key, series.label);
    if (index != null) item.append(" ", make("b", series.notes?.[index] ?? format(spec.y, value)));
    items.push(item);
  }
  if (index == null) return items;
  const place = spec.x.names?.[index] ?? format(spec.x, spec.x.values[index]);
  return [make("b", spec.x.label ? `${spec.x.label}: ${place}` : place), ...items];
}

function shade(plot, spans = []) {
  for (const span of spans) {
    const { left, top, width, height } = plot.bbox;
    const [from, to] = [span.from, span.to].map((x) =>
      Math.min(Math.max(plot.valToPos(x, "x", true), left), left + width),
    );
    plot.ctx.save();
    plot.ctx.fillStyle = colour(span.colour, 0.12);
    plot.ctx.fillRect(from, top, to - from, height);
    plot.ctx.restore();
  }
}

// Draw a line at zero when the y axis crosses it.
function markZero(plot) {
  if (!(plot.scales.y.min < 0 && plot.scales.y.max > 0)) return;
  const { left, width } = plot.bbox;
  plot.ctx.save();
  plot.ctx.fillStyle = colour("edge");
  plot.ctx.fillRect(left, Math.round(plot.valToPos(0, "y", true)), width, Math.round(uPlot.pxRatio));
  plot.ctx.restore();
}

function addKeysAndTouch(plot, area, xs) {
  let index = null;
  area.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return plot.setData(plot.data);
    const stride = Math.ceil(xs.length / 10);
    const move = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (!move) return;
    event.preventDefault();
    index = Math.min(Math.max((index ?? (move > 0 ? -1 : xs.length)) + move, 0), xs.length - 1);
    plot.setCursor({ left: plot.valToPos(xs[index], "x"), top: 1 });
  });
  const touch = ({ touches: [finger] }) => {
    const box = plot.over.getBoundingClientRect();
    plot.setCursor({ left: Math.min(Math.max(finger.clientX - box.left, 0), box.width), top: 1 });
  };
  for (const type of ["touchstart", "touchmove"]) area.addEventListener(type, touch, { passive: true });
}

enhance("[data-chart]", (figure) => {
  const spec = JSON.parse(figure.dataset.chart);
  const [area, caption] = figure.children;
  const size = () => ({ width: area.clientWidth, height: area.clientHeight });
  const hasBars = spec.series.some((series) => series.style === "bars");
  const margin = (min, max) => (hasBars ? 0.5 : min < max ? 0 : spec.x.format === "day" ? DAY : 1);
  const range = (plot, min, max) =>
    spec.y.zero || hasBars
      ? uPlot.rangeNum(Math.min(min, 0), Math.max(max, 0), 0.08, true)
      : uPlot.rangeNum(min, max, 0.08, true);
  const plot = new uPlot(
    {
      ...size(),
      padding: [10, 34, 0, 0],
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "UTC"),
      legend: { show: false },
      cursor: { y: false, drag: { x: !hasBars }, ...(hasBars && { points: { show: false } }) },
      scales: {
        x: {
          time: spec.x.format === "day",
          range: (plot, min, max) => [min - margin(min, max), max + margin(min, max)],
        },
        y: { range },
      },
      axes: axes(spec),
      series: [{}, ...spec.series.map((series) => seriesOptions(series, spec.series))],
      bands: (spec.bands ?? []).map((band) => ({
        series: [band.upper + 1, band.lower + 1],
        fill: () => colour(band.colour, 0.13),
      })),
      hooks: {
        drawAxes: [(self) => shade(self, spec.spans), markZero],
        setCursor: [(self) => caption.replaceChildren(...legend(spec, self.cursor.idx))],
      },
    },
    [spec.x.values, ...spec.series.map((series) => series.values)],
    area,
  );
  caption.replaceChildren(...legend(spec, null));
  addKeysAndTouch(plot, area, spec.x.values);

  const redraw = () => plot.redraw(false);
  dark.addEventListener("change", redraw);
  const resize = new ResizeObserver(() => {
    if (figure.isConnected) return plot.setSize(size());
    resize.disconnect();
    dark.removeEventListener("change", redraw);
    plot.destroy();
  });
  resize.observe(area);
});
