// Draws each {% chart spec label %} with uPlot. The pointer, a finger or the arrow keys read
// values off it; dragging with a mouse zooms, and a double click or Escape zooms out.
//
// spec = {
//   x: {values, format, label?, names?, ordered?},
//   y: {format, currency?, zero?},         zero: always show 0
//   series: [{label, values, colour, style?, fill?, quiet?, notes?}],
//   bands?: [{upper, lower, colour}],      shade between two series, given by index
//   spans?: [{from, to, colour}],          shade a stretch of x
// }
// format: "number", "money" (amounts, not cents), "percent" (0.05 is 5%) or "day" (epoch seconds).
// names: one for each of the values 0, 1, 2… A name is never cut: it wraps, or else slants.
// ordered: the names are a sequence, such as months, so those that do not fit are skipped instead.
// colour: a colour of tokens.css: "accent", "win", "loss", "warn", "violet" or "muted";
//   or "result", which is "win" above zero and "loss" below it.
// style: "line", "dashed", "thin", "points" or "bars". A null value is a gap.
// quiet: left out of the legend. notes: {index: text} to show in place of a value.
import { formatMoney, formatNumber, language } from "./numbers.js";
import { enhance } from "./site.js";

const DAY = 86400;
const SLANT = 60; // degrees
const ruler = document.createElement("canvas").getContext("2d");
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

// A series' colour, as uPlot asks for it on each drawing. `below` moves the change of colour down
// from zero, so that a line which runs along zero is not half a loss.
function paint(name, opacity = 1, below = 0) {
  return (plot) => {
    if (name !== "result") return colour(name, opacity);
    const zero = plot.valToPos(0, "y", true) + below * uPlot.pxRatio;
    if (!Number.isFinite(zero)) return colour("win", opacity);
    const gradient = plot.ctx.createLinearGradient(0, zero - 0.5, 0, zero + 0.5);
    gradient.addColorStop(0, colour("win", opacity));
    gradient.addColorStop(1, colour("loss", opacity));
    return gradient;
  };
}

// The axes' text grows with the reader's, as far as a phone has room for.
function fontSize() {
  return Math.min(Math.round(0.75 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)), 16);
}

function font() {
  return `${fontSize()}px ${getComputedStyle(document.body).fontFamily}`;
}

function widest(labels) {
  ruler.font = font();
  return Math.max(0, ...(labels ?? []).map((label) => ruler.measureText(label ?? "").width));
}

function wrapped(name, width) {
  const lines = [];
  for (const word of name.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widest([longer]) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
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
      if (axis.names) return axis.names[value];
      if (axis.format === "day") {
        if (step < 28 * DAY) return formatDay(value, { day: "numeric", month: "short" });
        const startsYear = new Date(value * 1000).getUTCMonth() === 0;
        return formatDay(value, startsYear ? { year: "numeric" } : { month: "short" });
      }
      const notation = step >= 500 && Math.max(...values.map(Math.abs)) >= 1e4 ? "compact" : "standard";
      return format(axis, value, { notation, minimumFractionDigits: 0, maximumFractionDigits: 3 });
    });
}

// Where to mark days. Months are counted from January, since its label is the year.
function dayMarks(plot, index, min, max, step) {
  const months = step < 28 * DAY ? 0 : Math.round(step / (30.44 * DAY));
  const mark = (count) => (months ? Date.UTC(1970, count * months) / 1000 : count * step);
  let count = Math.floor(min / step);
  while (mark(count) > min) count--;
  const marks = [];
  for (; mark(count) <= max; count++) if (mark(count) >= min) marks.push(mark(count));
  return marks;
}

// An x axis of level labels. It skips some to keep them apart, and any that the edge would cut.
function levelAxis(x) {
  const days = [1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650, 9125].map((n) => n * DAY);
  const steps = x.format === "day" ? days : x.names && [1, 2, 3, 4, 6, 12, 24, 60, 120, 600, 6000];
  const values = (plot, splits, ...rest) =>
    ticks(x)(plot, splits, ...rest).map((label, at) => {
      const middle = plot.bbox.left / uPlot.pxRatio + plot.valToPos(splits[at], "x");
      return widest([label]) / 2 > Math.min(middle, plot.width - middle) ? null : label;
    });
  const space = () => (x.names ? widest(x.names) + 10 : (x.format === "day" ? 5.5 : 6) * fontSize());
  return {
    values,
    space,
    size: fontSize() + 14,
    ...(steps && { incrs: steps }),
    ...(x.format === "day" && { splits: dayMarks }),
  };
}

// An x axis that names every bar: on up to three lines if they fit, or else slanted.
function namedAxis({ names }, width) {
  const line = 1.25 * fontSize();
  const room = width / names.length - 4;
  const labels = names.map((name) => wrapped(name, room));
  const lines = Math.max(...labels.map((label) => label.length));
  const every = { incrs: [1, 2, 5, 10, 20, 50, 100, 1000], space: line, lineGap: 1.25 };
  if (lines <= 3 && widest(labels.flat()) <= room) {
    return { ...every, values: (plot, splits) => splits.map((at) => labels[at]?.join("\n")), size: lines * line + 12 };
  }
  // A long name stands upright, since slanted it would leave by the left edge.
  const rotate = widest(names) > 8 * fontSize() ? 90 : SLANT;
  return { ...every, values: ticks({ names }), rotate, size: widest(names) + 14 };
}

function axes({ x, y }, width) {
  const shared = { font: font(), stroke: () => colour("muted"), ticks: { show: false } };
  return [
    {
      ...shared,
      ...(x.names && !x.ordered ? namedAxis(x, width - 6 * fontSize()) : levelAxis(x)),
      grid: { show: false },
      ...(x.label && { label: x.label, labelFont: font(), labelSize: 1.5 * fontSize() }),
    },
    {
      ...shared,
      values: ticks(y),
      space: 2.7 * fontSize(),
      grid: { stroke: () => colour("line"), width: 1 },
      size: (plot, labels) => Math.ceil(widest(labels)) + 8,
    },
  ];
}

function seriesOptions(series, all) {
  const stroke = paint(series.colour, series.style === "thin" ? 0.45 : 1, series.style === "bars" ? 0 : 1.5);
  const line = { stroke, width: 2, points: { show: series.values.length === 1, fill: stroke } };
  if (series.fill) line.fill = paint(series.colour, 0.09);
  if (series.style === "thin") return { ...line, width: 1 };
  if (series.style === "dashed") return { ...line, dash: [5, 5] };
  if (series.style === "points") {
    return { ...line, paths: () => null, points: { show: true, size: 9, fill: stroke, stroke: () => colour("card") } };
  }
  if (series.style !== "bars") return line;
  const bars = all.filter((other) => other.style === "bars");
  const together = Math.min(0.76, 0.2 * series.values.length * bars.length); // a lone bar is no slab
  const width = together / bars.length;
  const left = width * bars.indexOf(series) - together / 2;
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
    const tone = (value ?? series.values.at(-1)) < 0 ? "loss" : "win";
    key.style.color = `var(--${series.colour === "result" ? tone : series.colour})`;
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

// `current` returns the plot, which is replaced whenever it is drawn afresh.
function addKeysAndTouch(current, area, xs) {
  let index = null;
  area.addEventListener("keydown", (event) => {
    const plot = current();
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
    const box = current().over.getBoundingClientRect();
    current().setCursor({ left: Math.min(Math.max(finger.clientX - box.left, 0), box.width), top: 1 });
  };
  for (const type of ["touchstart", "touchmove"]) area.addEventListener(type, touch, { passive: true });
}

function scales({ x, y }, hasBars) {
  const margin = x.format === "day" ? DAY : 1;
  const across = (plot, min, max) => {
    if (hasBars) return [x.values[0] - 0.5, x.values.at(-1) + 0.5];
    return x.values.length > 1 && min < max ? [min, max] : [x.values[0] - margin, x.values[0] + margin];
  };
  const up = (plot, min, max) =>
    y.zero || hasBars
      ? uPlot.rangeNum(Math.min(min, 0), Math.max(max, 0), 0.08, true)
      : uPlot.rangeNum(min, max, 0.08, true);
  return { x: { time: x.format === "day", range: across }, y: { range: up } };
}

function draw(spec, area, caption) {
  const hasBars = spec.series.some((series) => series.style === "bars");
  const [x, y] = axes(spec, area.clientWidth);
  area.style.paddingBottom = `${Math.max(x.size - 40, 0)}px`; // tall labels take no room from the bars
  const dot = (plot, at) => colour(spec.series[at - 1].colour.replace("result", "text"));
  return new uPlot(
    {
      width: area.clientWidth,
      height: area.clientHeight,
      padding: [10, hasBars ? 4 : 16, 0, 0],
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "UTC"),
      legend: { show: false },
      cursor: { y: false, drag: { x: !hasBars }, points: hasBars ? { show: false } : { fill: dot, stroke: dot } },
      scales: scales(spec, hasBars),
      axes: [x, y],
      series: [{}, ...spec.series.map((series) => seriesOptions(series, spec.series))],
      bands: (spec.bands ?? []).map((band) => ({
        series: [band.upper + 1, band.lower + 1],
        fill: paint(band.colour, 0.13),
      })),
      hooks: {
        drawAxes: [(self) => shade(self, spec.spans), markZero],
        setCursor: [(self) => caption.replaceChildren(...legend(spec, self.cursor.idx))],
      },
    },
    [spec.x.values, ...spec.series.map((series) => series.values)],
    area,
  );
}

enhance("[data-chart]", (figure) => {
  const spec = JSON.parse(figure.dataset.chart);
  const [area, caption] = figure.children;
  let plot = null;
  // Labels are laid out for one width and font. A hidden chart has no width, and waits for one.
  const drawAfresh = () => {
    if (!area.clientWidth) return;
    plot?.destroy();
    caption.replaceChildren(...legend(spec, null));
    plot = draw(spec, area, caption);
  };
  drawAfresh();
  addKeysAndTouch(() => plot, area, spec.x.values);
  if (!document.fonts.check(font())) document.fonts.load(font()).then(drawAfresh, () => {});

  const recolour = () => plot?.redraw(false);
  dark.addEventListener("change", recolour);
  const resize = new ResizeObserver(() => {
    if (!figure.isConnected) {
      resize.disconnect();
      dark.removeEventListener("change", recolour);
      plot?.destroy();
    } else if (area.clientWidth !== plot?.width || area.clientHeight !== plot.height) drawAfresh();
  });
  resize.observe(area);
});
