// A lane for each thread. The height of a colour is the share of that moment which the thread spent so.
{
  const canvas = byId('timeline');
  const LABEL_WIDTH = 130, TOTAL_WIDTH = 84, AXIS_HEIGHT = 22, GAP = 4, MIN_DRAG = 4;
  const SAMPLES_PER_BIN = 5;
  const byName = (a, b) => a.name.localeCompare(b.name, 'en', {numeric: true});

  /** Samples as a band of CPU time, in bins that are wide enough to look smooth. */
  function cpuBand(label, color, some, step) {
    const values = new Array(Math.ceil(data.duration / step)).fill(0);
    some.forEach(sample => values[Math.min(values.length - 1, Math.floor(sample.time / step))] += data.period);
    return {label, color, waiting: false, values};
  }

  const cpuStep = Math.max(data.step * 2, data.period * SAMPLES_PER_BIN);
  const isForeign = sample => sample.stack[0].symbol === '[native thread]';
  const cpuLane = {
    name: 'CPU', step: cpuStep, capacity: data.cores, height: 52, bands: [
      cpuBand('CPU of the job', 'accent', jobSamples, cpuStep),
      cpuBand('CPU of the JVM', 'other', samples.filter(sample => sample.thread.overhead), cpuStep),
    ],
  };
  const stageLanes = data.lanes.map(([name, activities]) => ({
    name, thread: name, step: data.step, capacity: 1,
    bands: activities.map(([stage, waiting, values]) =>
      ({label: waiting ? 'waiting for ' + stage : stage, color: stage, waiting, values})),
  }));
  const stagelessLanes = [...Map.groupBy(jobSamples, sample => sample.thread.name)]
    .filter(([name, own]) => own.length >= jobSamples.length / 200 && !stageLanes.some(lane => lane.name === name))
    .map(([name, own]) => ({
      name, thread: name, step: cpuStep, capacity: 1,
      bands: [isForeign(own[0])
        ? cpuBand('CPU in a native library', 'native', own, cpuStep) : cpuBand('CPU of the job', 'accent', own, cpuStep)],
    }));

  // Threads come in the order of the data: by their first stage.
  const order = band => data.stages.findIndex(([stage]) => stage === band.color);
  const rank = lane => order(lane.bands[0]);
  stageLanes.sort((a, b) => rank(a) - rank(b) || byName(a, b));
  const lanes = [cpuLane, ...stageLanes, ...stagelessLanes.sort(byName)];
  let height = AXIS_HEIGHT;
  for (const lane of lanes) {
    lane.height ??= lanes.length <= 8 ? 38 : lanes.length <= 20 ? 22 : 13;
    lane.top = height;
    height += lane.height + (lane === cpuLane ? 3 * GAP : GAP);
  }

  const plotWidth = () => Math.max(1, canvas.clientWidth - LABEL_WIDTH - TOTAL_WIDTH);
  const xOf = micros => LABEL_WIDTH + micros / data.duration * plotWidth();
  const timeAt = x => Math.max(0, Math.min(1, (x - LABEL_WIDTH) / plotWidth())) * data.duration;
  const laneAt = y => lanes.find(lane => y >= lane.top && y < lane.top + lane.height + GAP);

  /** Each band's time in a range, as a share of the range. */
  function shares(lane, from, to) {
    return lane.bands.map(band => {
      let spent = 0;
      for (let step = Math.floor(from / lane.step); step * lane.step < to && step < band.values.length; step++) {
        const start = step * lane.step, end = Math.min(start + lane.step, data.duration);
        if (end > start) spent += band.values[step] * (Math.min(to, end) - Math.max(from, start)) / (end - start);
      }
      return spent / (to - from);
    });
  }

  function hatching(pen, name) {
    const tile = new OffscreenCanvas(4, 4).getContext('2d');
    tile.fillStyle = color(name);
    for (let i = 0; i < 4; i++) tile.fillRect(i, 3 - i, 1, 1);
    tile.globalAlpha = 0.15;
    tile.fillRect(0, 0, 4, 4);
    return pen.createPattern(tile.canvas, 'repeat');
  }

  function drawAxis(pen) {
    const rough = data.duration / Math.max(2, plotWidth() / 110), power = 10 ** Math.floor(Math.log10(rough));
    const tick = power * [1, 2, 5, 10].find(factor => power * factor >= rough);
    for (let at = 0; at <= data.duration; at += tick) {
      pen.fillStyle = color('rule');
      pen.fillRect(Math.round(xOf(at)), 2, 1, height - 2 - GAP);
      pen.fillStyle = color('muted');
      pen.fillText(data.duration < 1e6 ? +(at / 1e3).toFixed(3) + ' ms' : +(at / 1e6).toFixed(3) + ' s', xOf(at) + 5, 9);
    }
  }

  function drawLane(pen, lane, width) {
    const COLUMN = 3, plot = plotWidth();
    pen.globalAlpha = selection.thread === null || selection.thread === lane.thread ? 1 : 0.35;
    pen.fillStyle = color('track');
    pen.fillRect(LABEL_WIDTH, lane.top, plot, lane.height);
    const fills = lane.bands.map(band => band.waiting ? hatching(pen, band.color) : color(band.color));
    for (let x = 0; x < plot; x += COLUMN) {
      const column = Math.min(COLUMN, plot - x);
      const parts = shares(lane, x / plot * data.duration, (x + column) / plot * data.duration);
      const scale = lane.height / Math.max(lane.capacity, sum(parts));
      let bottom = lane.top + lane.height;
      parts.forEach((part, band) => {
        const top = bottom - part * scale;
        pen.fillStyle = fills[band];
        pen.fillRect(LABEL_WIDTH + x, Math.round(top), column, Math.round(bottom) - Math.round(top));
        bottom = top;
      });
    }
    const middle = lane.top + lane.height / 2;
    const busy = sum(shares(lane, ...selection.range ?? [0, data.duration]).filter((_, band) => !lane.bands[band].waiting));
    pen.fillStyle = color('ink');
    pen.fillText(fitted(pen, lane === cpuLane ? `CPU, ${data.cores} cores` : lane.name, LABEL_WIDTH - 8), 0, middle);
    pen.fillStyle = color('muted');
    const total = percent(Math.min(1, busy / lane.capacity)) + ' busy';
    pen.fillText(total, width - pen.measureText(total).width, middle);
    pen.globalAlpha = 1;
  }

  function draw() {
    const [pen, width] = surface(canvas, height);
    drawAxis(pen);
    lanes.forEach(lane => drawLane(pen, lane, width));
    if (selection.range) {
      const [left, right] = selection.range.map(xOf);
      pen.fillStyle = color('card');
      pen.globalAlpha = 0.65;
      pen.fillRect(LABEL_WIDTH, AXIS_HEIGHT, left - LABEL_WIDTH, height);
      pen.fillRect(right, AXIS_HEIGHT, xOf(data.duration) - right, height);
      pen.globalAlpha = 1;
      pen.strokeStyle = color('accent');
      pen.strokeRect(left, AXIS_HEIGHT - 2, right - left, height - AXIS_HEIGHT);
    }
  }

  /** The moment under the pointer, or the whole lane beside the plot. */
  function describe(lane, x) {
    const inPlot = x > LABEL_WIDTH && x < xOf(data.duration);
    const parts = inPlot ? shares(lane, timeAt(x - 2), timeAt(x + 2)) : shares(lane, 0, data.duration);
    const amount = part => lane === cpuLane ? part.toFixed(1) + ' cores' : percent(part);
    return [inPlot ? `${lane.name} at ${time(timeAt(x))}` : lane.name, ...lane.bands.flatMap((band, index) =>
      parts[index] < 0.005 ? [] : [key(band.color, `${amount(parts[index])} ${band.label}`, band.waiting)]).reverse()];
  }

  let pressedAt = null, dragged = false;
  canvas.onpointerdown = event => {
    [pressedAt, dragged] = [event.offsetX, false];
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = event => {
    const lane = laneAt(event.offsetY);
    canvas.style.cursor = event.offsetX < LABEL_WIDTH ? 'pointer' : 'crosshair';
    dragged ||= pressedAt !== null && Math.abs(event.offsetX - pressedAt) >= MIN_DRAG;
    if (pressedAt !== null && dragged) {
      const range = [timeAt(pressedAt), timeAt(event.offsetX)].sort((a, b) => a - b);
      select({range: range[0] < range[1] ? range : null});
      showTip(event, time(range[1] - range[0]));
    } else {
      showTip(event, ...lane ? describe(lane, event.offsetX) : []);
    }
  };
  canvas.onpointerup = event => {
    const thread = laneAt(event.offsetY)?.thread ?? null;
    if (!dragged) select({thread: thread === selection.thread ? null : thread});
    pressedAt = null;
  };
  canvas.onpointercancel = () => pressedAt = null;
  canvas.onpointerleave = event => showTip(event);

  const bands = new Map(lanes.flatMap(lane => lane.bands).map(band => [band.label, band]));
  byId('stage-legend').append(...[...bands.values()].sort((a, b) => a.waiting - b.waiting || order(a) - order(b))
    .map(band => key(band.color, band.label, band.waiting)));
  document.addEventListener('selection', draw);
  keepDrawn(draw);
}
