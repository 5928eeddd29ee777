// The headline figures, the bottleneck in words, and the table of stages.
{
  const WORK = {
    plan: 'finding the inputs and checking the destination', fetch: 'downloading', read: 'reading the input',
    decode: 'inflating or transcoding the input, which takes one thread for each file', generate: 'making rows',
    index: 'finding the fields in the text', convert: 'turning fields into typed values',
    transform: 'filtering and computing', format: 'encoding rows for the output', compress: 'compressing the output',
    write: 'writing the output in order', upload: 'uploading', load: 'loading in the warehouse',
    commit: 'publishing the output',
  };
  const BUSY_SHARE = 0.8;
  const NOTABLE_SHARE = 0.15;
  const [rowsRead, rowsWritten] = data.rows;
  const [bytesRead, bytesWritten] = data.bytes;
  const stages = data.stages.map(([name, busy, waiting]) => ({name, busy, waiting, total: busy + waiting}));
  const perSecond = value => value / data.duration * 1e6;
  // The process's clock ticks coarsely, and can overshoot in a short job.
  const coresUsed = Math.min(data.cores, data.cpu / data.duration);
  const shareOf = (some, test) => some.filter(test).length / Math.max(1, some.length);

  const figure = (label, value, note) =>
    element('div', '', element('dt', '', label), element('dd', 'value', value), element('dd', 'muted', note));

  function bottleneck() {
    const stage = stages.find(stage => stage.name === data.bottleneck);
    if (!stage) return 'The job went through no stage.';
    const waited = stage.waiting >= stage.total / 100 ? `, and held other threads up for ${time(stage.waiting)}` : '';
    return `This is the work of ${WORK[stage.name] ?? stage.name}. It took ${time(stage.busy)}${waited}: `
      + `${percent(stage.total / sum(stages.map(stage => stage.total)))} of the time of all stages, summed over threads.`;
  }

  function load() {
    const used = `The process kept ${coresUsed.toFixed(1)} of ${data.cores} cores busy`;
    return coresUsed >= BUSY_SHARE * data.cores
      ? `${used}, so the CPU set the pace.`
      : `${used}. The rest went to waiting, to serial work or to other processes.`;
  }

  function hottest() {
    const own = new Map();
    jobSamples.forEach(sample => bump(own, sample.stack[0].symbol === '[native code]' && sample.stack[1]
      ? 'native code under ' + sample.stack[1].short : sample.stack[0].short));
    return largestFirst(own).slice(0, 1).map(([name, hits]) => name === '[native thread]'
      ? [`Threads that native libraries started used ${percent(hits / jobSamples.length)} of the job's CPU `
        + 'time. They belong to no stage, and their stacks cannot be seen.']
      : ['The hottest spot is ', element('b', 'code', name),
        `, with ${percent(hits / jobSamples.length)} of the job's CPU time.`]);
  }

  function warmUp() {
    const share = shareOf(samples, sample => sample.stack[0].symbol === '[JIT compiler]');
    return share < NOTABLE_SHARE ? []
      : [[`The JIT compiler took ${percent(share)} of all CPU time. A longer job spends a smaller share on warming up.`]];
  }

  document.title = data.title.slice(0, 80) + ' · profile';
  byId('title').textContent = data.title;
  byId('start').textContent = data.start.slice(0, 19).replace('T', ' ') + ' UTC';
  const unnamed = data.inputCount - data.inputs.length;
  byId('inputs').textContent = data.inputs.join(', ') + (unnamed ? ` and ${count(unnamed)} more` : '');
  byId('figures').append(
    figure('Elapsed', time(data.duration), `${count(samples.length)} samples`),
    figure('Rows read', count(rowsRead), scaled(perSecond(rowsRead), ['', ' thousand', ' million', ' billion']) + '/s'),
    figure('Read', bytes(bytesRead), bytes(perSecond(bytesRead)) + '/s'),
    figure('Written', bytes(bytesWritten), `${bytes(perSecond(bytesWritten))}/s, ${count(rowsWritten)} rows`),
    figure('CPU time', time(data.cpu), `${coresUsed.toFixed(1)} of ${data.cores} cores`));

  byId('bottleneck').textContent = 'Bottleneck: ' + data.bottleneck;
  byId('findings').append(...[[bottleneck()], [load()], ...hottest(), ...warmUp()].map(parts => element('p', '', ...parts)));
  const longest = Math.max(1, ...stages.map(stage => stage.total));
  const cell = micros => element('td', 'number', micros < 50 ? '–' : time(micros));
  byId('stages').append(...stages.map(stage => element('tr', '',
    element('td', '', element(stage.name === data.bottleneck ? 'b' : 'span', '', key(stage.name, stage.name))),
    element('td', '', meter([stage.busy / longest, stage.name], [stage.waiting / longest, stage.name, true])),
    cell(stage.busy), cell(stage.waiting))));

  byId('method').textContent = `Each sample stands for ${time(data.period)} of one thread's CPU time, `
    + (data.exact ? 'by its own CPU clock' : 'estimated from samples on the wall clock')
    + `; together they account for ${time(samples.length * data.period)} of the process's ${time(data.cpu)}. `
    + 'A blocked thread has no samples. Time in native code goes to the Java method that called it. '
    + 'Stages are timed on the wall clock.';
}
