// Text on a canvas, made to fit whole: it shrinks and wraps, and is never cut.
const LEADING = 1.2;
const SMALLEST_WORD = 30; // px; a word too long even at this size is broken

function setFont(pen, size, weight) {
  pen.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
}

/** The largest size, up to `size`, at which each of the texts fits on a line. */
export function sizeToFit(pen, texts, { size, weight, width }) {
  setFont(pen, size, weight);
  const widest = Math.max(...texts.map((text) => pen.measureText(text).width));
  return Math.min(size, Math.floor((size * width) / widest));
}

/** Write one line, with its top at `y`. Returns the `y` below it. */
export function write(pen, text, x, y, { size, weight, colour, align = "left" }) {
  setFont(pen, size, weight);
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y + size * 0.96);
  return y + size * LEADING;
}

const lettersOf = (word) =>
  Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment) : [...word];

function wrap(text, fits) {
  const lines = [""];
  for (const word of text.split(/( +)/)) {
    for (const piece of fits(word) ? [word] : lettersOf(word)) {
      if (fits((lines.at(-1) + piece).trimEnd())) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trim());
}

/** Write a paragraph as large as `style.height` allows. Returns the `y` below it. */
export function writeWrapped(pen, text, x, y, style) {
  const fits = (line) => pen.measureText(line).width <= style.width;
  let size = Math.max(SMALLEST_WORD, sizeToFit(pen, text.split(" "), style));
  for (; ; size--) {
    setFont(pen, size, style.weight);
    const lines = wrap(text, fits);
    if (lines.length * size * LEADING <= style.height || size === 1)
      return lines.reduce((top, line) => write(pen, line, x, top, { ...style, size }), y);
  }
}
