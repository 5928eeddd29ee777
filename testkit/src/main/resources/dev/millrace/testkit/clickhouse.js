// Serves ClickHouse.java. A request is a line: the format, a space and the statement in Base64.
// An answer is a byte that is 1 for an error, a 32-bit length, and that many bytes.
import { createRequire } from 'node:module';
import readline from 'node:readline';

const chdb = createRequire(import.meta.url)(process.argv[1]);

function answer(failed, bytes) {
  const head = Buffer.alloc(5);
  head.writeUInt8(failed ? 1 : 0);
  head.writeUInt32BE(bytes.length, 1);
  process.stdout.write(Buffer.concat([head, bytes]));
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const [format, sql] = line.split(' ');
  try {
    const result = await chdb.queryAsync(Buffer.from(sql, 'base64').toString(), { format });
    answer(false, Buffer.from(result.bytes()));
  } catch (error) {
    answer(true, Buffer.from(String(error.message)));
  }
}
