// The result card's picture. sessions_log/views/card_contents.py describes `card`.
// It looks the same in light and dark, as it is made to be seen on someone else's phone.
import { sizeToFit, write, writeWrapped } from "./text.js";

const [WIDTH, MARGIN, GUTTER, ROW] = [1080, 84, 44, 132];
const INNER = WIDTH - 2 * MARGIN;
const [REGULAR, MEDIUM, BOLD] = [400, 520, 650];
const [TEXT, MUTED, LINE] = ["#f4f6fa", "#a3adbf", "#ffffff24"];
const [WIN, LOSS, EVEN, WARN] = ["#55dc9a", "#ff8b8b", "#a9c1ff", "#eebd5c"];

const toneOf = (text, otherwise) => ({ "+": WIN, "−": LOSS })[text[0]] ?? otherwise;

function faded(gradient, ...colours) {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

function drawBackground(pen, height, tone) {
  pen.fillStyle = faded(pen.createLinearGradient(0, 0, 0, height), "#141b2b", "#0a0d14");
  pen.fillRect(0, 0, WIDTH, height);
  pen.fillStyle = faded(pen.createRadialGradient(WIDTH, 0, 0, WIDTH, 0, 950), `${tone}38`, `${tone}10`, `${tone}00`);
  pen.fillRect(0, 0, WIDTH, height);
}

/** A poker chip, faint and half off the corner, for a card with no curve. */
function drawChip(pen, tone) {
  const ring = (radius, lineWidth, marks) => {
    pen.setLineDash(marks ? [(Math.PI * radius) / marks] : []);
    pen.lineWidth = lineWidth;
    pen.beginPath();
    pen.arc(WIDTH - 90, 150, radius, 0.2, 0.2 + 2 * Math.PI);
    pen.stroke();
  };
  pen.strokeStyle = `${tone}16`;
  ring(300, 76, 8);
  ring(340, 4);
  ring(222, 6, 24);
  ring(196, 4);
}

function drawCurve(pen, points, top, bottom) {
  const totals = points.map(([, total]) => total);
  const [high, low] = [Math.max(...totals), Math.min(...totals)];
  const yOf = (total) => top + (bottom - top) * (high === low ? 0.5 : (high - total) / (high - low));
  const xOf = (count) => MARGIN + (INNER * count) / points.at(-1)[0];
  const [zero, line] = [yOf(0), new Path2D()];
  for (const [count, total] of points) line.lineTo(xOf(count), yOf(total));
  const area = new Path2D(line);
  area.lineTo(WIDTH - MARGIN, zero);

  Object.assign(pen, { lineWidth: points.length > 120 ? 4 : 7, lineJoin: "round", lineCap: "round" });
  // Above zero it is green and below it red. The line's own width counts as the side it is on.
  const edge = zero + (low === 0 ? 8 : high === 0 ? -8 : 0);
  for (const [tone, far, past] of [
    [WIN, top, top - 20],
    [LOSS, bottom, bottom + 20],
  ]) {
    pen.save();
    pen.beginPath();
    pen.rect(0, edge, WIDTH, past - edge);
    pen.clip();
    pen.fillStyle = faded(pen.createLinearGradient(0, far, 0, zero), `${tone}59`, `${tone}08`);
    pen.fill(area);
    pen.strokeStyle = tone;
    pen.stroke(line);
    pen.restore();
  }
  pen.fillStyle = LINE;
  pen.fillRect(MARGIN, zero - 1, INNER, 2);
  const last = totals.at(-1);
  for (const [radius, alpha] of [
    [24, "40"],
    [12, ""],
  ]) {
    pen.fillStyle = (last < 0 ? LOSS : WIN) + alpha;
    pen.beginPath();
    pen.arc(WIDTH - MARGIN, yOf(last), radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

const columnsFor = (figures) => (figures.length === 4 ? 2 : Math.min(3, Math.max(2, figures.length)));

function drawFigures(pen, figures, top) {
  const columns = columnsFor(figures);
  const width = (INNER - GUTTER * (columns - 1)) / columns;
  const fitted = (texts, style) => ({ ...style, size: sizeToFit(pen, texts, { ...style, width }) });
  const [labels, values] = [0, 1].map((part) => figures.map((figure) => figure[part]));
  const labelStyle = fitted(labels, { size: 31, weight: REGULAR, colour: MUTED });
  // The values share a size, but one huge amount does not shrink the rest with it.
  const valueStyle = fitted(values, { size: 52, weight: BOLD, colour: TEXT });
  valueStyle.size = Math.max(38, valueStyle.size);
  figures.forEach(([label, value], index) => {
    const [x, y] = [MARGIN + (index % columns) * (width + GUTTER), top + Math.floor(index / columns) * ROW];
    const style = fitted([value], valueStyle);
    write(pen, value, x, write(pen, label, x, y, labelStyle) + 4 + valueStyle.size - style.size, style);
  });
}

function drawFooter(pen, badge, logo, top) {
  pen.fillStyle = LINE;
  pen.fillRect(MARGIN, top, INNER, 2);
  const y = top + 36;
  if (logo.naturalWidth) {
    pen.save();
    pen.beginPath();
    pen.arc(MARGIN + 24, y + 20, 24, 0, 2 * Math.PI);
    pen.clip();
    pen.drawImage(logo, MARGIN, y - 4, 48, 48);
    pen.restore();
  }
  write(pen, "PokerRoll", MARGIN + 64, y, { size: 33, weight: BOLD, colour: TEXT });
  if (badge) write(pen, badge, WIDTH - MARGIN, y, { size: 33, weight: MEDIUM, colour: WARN, align: "right" });
}

function drawNet(pen, card, top, tone) {
  const below = write(pen, card.label, MARGIN, top, { size: 34, weight: MEDIUM, colour: MUTED });
  const size = sizeToFit(pen, [card.net], { size: 176, weight: BOLD, width: INNER });
  return write(pen, card.net, MARGIN - size * 0.03, below - size * 0.04, { size, weight: BOLD, colour: tone });
}

export function draw(canvas, card, logo) {
  const hasCurve = card.curve.length > 0;
  const height = hasCurve ? 1350 : WIDTH;
  const pen = Object.assign(canvas, { width: WIDTH, height }).getContext("2d");
  const tone = toneOf(card.net, EVEN);
  drawBackground(pen, height, tone);
  if (!hasCurve) drawChip(pen, tone);

  // The heading hangs from the top and the figures stand on the footer. The rest is the net's.
  const title = { size: 68, weight: BOLD, colour: TEXT, width: INNER, height: 164 };
  const subtitle = { size: 38, weight: REGULAR, colour: MUTED, width: INNER, height: 112 };
  let top = writeWrapped(pen, card.title, MARGIN, MARGIN - 8, title);
  top = writeWrapped(pen, card.subtitle, MARGIN, top + 6, subtitle);

  let bottom = height - 140;
  drawFooter(pen, card.badge, logo, bottom);
  if (card.note) {
    bottom -= 48;
    const style = { size: 26, weight: REGULAR, colour: MUTED, width: INNER };
    write(pen, card.note, MARGIN, bottom - 4, { ...style, size: sizeToFit(pen, [card.note], style) });
  }
  bottom -= Math.ceil(card.figures.length / columnsFor(card.figures)) * ROW + 12;
  if (card.figures.length) drawFigures(pen, card.figures, bottom);

  if (hasCurve) drawCurve(pen, card.curve, drawNet(pen, card, top + 52, tone) + 44, bottom - 56);
  else drawNet(pen, card, (top + bottom) / 2 - 118, tone);
}
