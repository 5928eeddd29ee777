// The data, and what every part of the page needs. The scripts are joined into one module. Times are in microseconds.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const sum = numbers => numbers.reduce((a, b) => a + b, 0);
const bump = (map, key, by = 1) => map.set(key, (map.get(key) ?? 0) + by);
const largestFirst = map => [...map].sort((a, b) => b[1] - a[1]);

const FRAME_KINDS = {millrace: 'millrace', library: 'libraries', jdk: 'JDK', native: 'native code'};

function frameKind(symbol, native) {
  if (native) return 'native';
  if (symbol.startsWith('[')) return 'other';
  if (symbol.startsWith('dev.millrace.')) return 'millrace';
  return /^(javax?|jdk|sun|com\.sun)\./.test(symbol) ? 'jdk' : 'library';
}

const frames = data.frames.map(([symbol, line, native]) => ({
  symbol, line: line.split('/').pop(), short: symbol.split('.').slice(-2).join('.'), kind: frameKind(symbol, native),
}));
const stacks = data.stacks.map(stack => stack.map(frame => frames[frame]));
const threads = data.threads.map(([name, overhead]) => ({name, overhead}));
const samples = data.samples.map(([thread, time, stack]) => ({thread: threads[thread], time, stack: stacks[stack]}));
const jobSamples = samples.filter(sample => !sample.thread.overhead);

/** What the timeline has picked out. A `selection` event on the document tells of each change. */
const selection = {range: null, thread: null};

function select(change) {
  Object.assign(selection, change);
  document.dispatchEvent(new Event('selection'));
}

const digits = value => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
const count = value => value.toLocaleString('en-US');
const percent = share => (share * 100).toFixed(share < 0.0995 && share > 0 ? 1 : 0) + '%';

function time(micros) {
  if (micros >= 999500) return digits(micros / 1e6) + ' s';
  return (micros / 1e3).toFixed(micros < 1e4 ? 1 : 0) + ' ms';
}

function scaled(value, units) {
  const power = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log10(value) / 3)));
  return (power ? digits(value / 1000 ** power) : Math.round(value)) + units[power];
}

const bytes = value => scaled(value, [' B', ' KB', ' MB', ' GB', ' TB', ' PB']);

/** Strings among the children become text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function painted(className, color) {
  const made = element('span', className);
  made.style.setProperty('--color', `var(--${color})`);
  return made;
}

const key = (color, label, waiting) => element('span', '', painted(waiting ? 'swatch waiting' : 'swatch', color), label);

/** A bar of parts, each `[share, color, waiting]`. */
function meter(...parts) {
  return element('div', 'meter', ...parts.map(([share, color, waiting]) => {
    const part = painted(waiting ? 'waiting' : '', color);
    part.style.width = share * 100 + '%';
    return part;
  }));
}

const theme = getComputedStyle(document.documentElement);
const color = name => theme.getPropertyValue('--' + name);

/** Clears a canvas at the screen's resolution, and returns its context and width. */
function surface(canvas, height) {
  canvas.style.height = height + 'px';
  const width = canvas.clientWidth;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px ' + getComputedStyle(canvas).fontFamily;
  pen.textBaseline = 'middle';
  return [pen, width];
}

/** As much of a text as fits. */
function fitted(pen, text, width) {
  let length = Math.min(text.length, Math.floor(width / 3));
  const cut = () => length < text.length ? text.slice(0, length) + '…' : text;
  while (length > 2 && pen.measureText(cut()).width > width) length--;
  return length > 2 || length === text.length ? cut() : '';
}

function keepDrawn(draw) {
  addEventListener('resize', draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  draw();
}

function showTip(event, ...lines) {
  const tip = byId('tip');
  tip.replaceChildren(...lines.map(line => element('div', '', line)));
  tip.hidden = !lines.length;
  tip.style.left = '0';
  const fitsBelow = event.clientY + 24 + tip.offsetHeight < innerHeight;
  tip.style.left = Math.max(4, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)) + 'px';
  tip.style.top = (fitsBelow ? event.clientY + 18 : event.clientY - tip.offsetHeight - 10) + 'px';
}
