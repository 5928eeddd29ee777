// The flame graph and the hottest methods, both of the selected samples.
{
  const canvas = byId('flame'), search = byId('search');
  const ROW = 19, MIN_WIDTH = 0.5, MAX_METHODS = 12;
  const note = name => ({symbol: name, short: name, line: '', kind: 'other'});
  const newNode = (frame, parent) => ({frame, parent, total: 0, self: 0, lines: new Map(), children: new Map()});
  let chosen, root, focus, boxes;

  function isChosen({thread, time}) {
    return (!thread.overhead || byId('overhead').checked)
      && (selection.thread === null || selection.thread === thread.name)
      && (!selection.range || time >= selection.range[0] && time <= selection.range[1]);
  }

  /** Counts the chosen samples by thread and stack, since far fewer of those differ. */
  function chosenStacks() {
    return [...Map.groupBy(samples.filter(isChosen), sample => sample.thread)].flatMap(([thread, own]) =>
      [...Map.groupBy(own, sample => sample.stack)].map(([stack, same]) => ({thread, stack, hits: same.length})));
  }

  function buildTree() {
    const top = newNode(note('all'), null);
    for (const {thread, stack, hits} of chosen) {
      const path = byId('inverted').checked ? stack : stack.toReversed();
      const leaf = byId('inverted').checked ? 0 : path.length - 1;
      let node = top;
      const enter = frame => {
        if (!node.children.has(frame.symbol)) node.children.set(frame.symbol, newNode(frame, node));
        node = node.children.get(frame.symbol);
        node.total += hits;
        bump(node.lines, frame.line, hits);
      };
      top.total += hits;
      if (byId('by-thread').checked) enter(note(thread.name));
      path.forEach((frame, index) => {
        enter(frame);
        if (index === leaf) node.self += hits;
      });
    }
    return top;
  }

  const matches = frame => search.value !== '' && frame.symbol.toLowerCase().includes(search.value.toLowerCase());

  /** The focus and its callers fill the width. */
  function layOut(width) {
    const placed = [];
    for (let node = focus.parent; node; node = node.parent) placed.unshift({node, x: 0, width, above: true});
    placed.forEach((box, row) => box.row = row);
    const place = (node, x, row) => {
      placed.push({node, x, row, width: node === focus ? width : node.total / focus.total * width});
      for (const child of [...node.children.values()].sort((a, b) => b.total - a.total)) {
        const childWidth = child.total / focus.total * width;
        if (childWidth >= MIN_WIDTH) place(child, x, row + 1);
        x += childWidth;
      }
    };
    place(focus, 0, placed.length);
    return placed;
  }

  function draw() {
    boxes = layOut(canvas.clientWidth);
    const [pen] = surface(canvas, ROW * (1 + boxes.reduce((deepest, box) => Math.max(deepest, box.row), 0)));
    for (const {node, x, row, width, above} of boxes) {
      const found = matches(node.frame);
      pen.globalAlpha = above || search.value && !found ? 0.5 : 1;
      pen.fillStyle = color(found ? 'match' : node.frame.kind);
      pen.beginPath();
      pen.roundRect(x, row * ROW, Math.max(MIN_WIDTH, width - 1), ROW - 1, 2);
      pen.fill();
      pen.globalAlpha = 1;
      pen.fillStyle = color('ink');
      const label = root.total ? node.frame.short : 'No samples here: the threads were blocked, or ran too briefly.';
      // In a narrow box the method says more than its class.
      const whole = pen.measureText(label).width <= width - 8 || node.frame.kind === 'other' || width > 120;
      pen.fillText(fitted(pen, whole ? label : label.split('.').pop(), width - 8), x + 4, row * ROW + ROW / 2);
    }
    const hits = sum(chosen.filter(({stack}) => stack.some(matches)).map(({hits}) => hits));
    byId('matched').textContent = search.value ? `Matches: ${amount(hits)}` : 'Click a frame to zoom; Esc resets.';
    byId('reset').hidden = focus === root && !selection.range && selection.thread === null && !search.value;
  }

  const amount = hits => `${percent(hits / Math.max(1, root.total))}, ${time(hits * data.period)}`;

  function listMethods() {
    const methods = new Map(), totals = new Map();
    for (const {stack, hits} of chosen) {
      const [frame] = stack;
      if (!methods.has(frame.symbol)) methods.set(frame.symbol, {...newNode(frame, null), callers: new Map()});
      methods.get(frame.symbol).self += hits;
      bump(methods.get(frame.symbol).lines, frame.line, hits);
      const caller = stack.find(outer => outer.kind === 'millrace' && outer.symbol !== frame.symbol);
      bump(methods.get(frame.symbol).callers, caller?.short ?? '', hits);
      new Set(stack.map(frame => frame.symbol)).forEach(symbol => bump(totals, symbol, hits));
    }
    const hottest = [...methods.values()].sort((a, b) => b.self - a.self).slice(0, MAX_METHODS);
    byId('methods').replaceChildren(...hottest.map(({frame, self, lines, callers}) => {
      const row = element('tr', '',
        element('td', 'number', percent(self / root.total)),
        element('td', 'number', meter([self / hottest[0].self, frame.kind])),
        element('td', 'number', time(self * data.period)),
        element('td', 'number', percent(totals.get(frame.symbol) / root.total)),
        element('td', 'code', element('span', 'muted code', frame.symbol.slice(0, -frame.short.length)), frame.short),
        element('td', 'muted code', largestFirst(lines)[0][0]),
        element('td', 'muted code', largestFirst(callers)[0][0]));
      row.onclick = () => {
        search.value = frame.symbol;
        draw();
        canvas.scrollIntoView({block: 'nearest'});
      };
      return row;
    }));
  }

  function rebuild() {
    chosen = chosenStacks();
    focus = root = buildTree();
    byId('scope').textContent = [`${time(root.total * data.period)} of CPU time`, selection.thread,
      selection.range?.map(time).join(' to ')].filter(Boolean).join(' · ');
    listMethods();
    draw();
  }

  function describe({frame, total, self, lines}) {
    return [element('span', 'code', frame.symbol),
      `${amount(total)} in ${count(total)} samples` + (self ? `; self ${amount(self)}` : ''),
      ...largestFirst(lines).filter(([line]) => line).slice(0, 3)
        .map(([line, hits]) => element('span', 'muted code', `${line} (${percent(hits / total)})`))];
  }

  function reset() {
    search.value = '';
    select({range: null, thread: null});
  }

  const nodeAt = ({offsetX, offsetY}) =>
    boxes.find(box => box.row === Math.floor(offsetY / ROW) && offsetX >= box.x && offsetX < box.x + box.width)?.node;
  canvas.onpointermove = event => {
    const node = nodeAt(event);
    canvas.style.cursor = node ? 'pointer' : '';
    showTip(event, ...node ? describe(node) : []);
  };
  canvas.onpointerleave = event => showTip(event);
  canvas.onclick = event => {
    focus = nodeAt(event) ?? focus;
    showTip(event);
    draw();
  };
  document.onkeydown = event => {
    if (event.key === 'Escape') reset();
    if (event.key === '/' && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  };
  search.oninput = draw;
  byId('reset').onclick = reset;
  ['by-thread', 'inverted', 'overhead'].forEach(id => byId(id).onchange = rebuild);
  byId('frame-legend').append(...Object.entries(FRAME_KINDS).map(([kind, label]) => key(kind, label)));
  document.addEventListener('selection', rebuild);
  rebuild();
  keepDrawn(draw);
}
