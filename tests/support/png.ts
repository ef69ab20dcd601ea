// Writes the kinds of PNG that pngjs cannot.
import { crc32, deflateSync } from 'node:zlib';

const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const [length, check] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  check.writeUInt32BE(crc32(body));
  return Buffer.concat([length, body, check]);
}

function pack(samples, depth) {
  if (depth >= 8) return samples.flatMap((sample) => (depth === 16 ? [sample, sample] : sample));
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, '0')).join('');
  return bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
}

/** `kind` is PNG's colour type. For the grey ones, the image must be grey. */
export function writePng({ width, height, data }, { kind = 6, depth = 8, interlaced = false } = {}) {
  const palette = [];
  const samplesAt = (x, y) => {
    const [red, green, blue, alpha] = data.subarray((y * width + x) * 4);
    const colour = `${[red, green, blue, alpha]}`;
    if (kind === 3 && !palette.includes(colour)) palette.push(colour);
    return {
      0: [red],
      2: [red, green, blue],
      3: [palette.indexOf(colour)],
      4: [red, alpha],
      6: [red, green, blue, alpha],
    }[kind];
  };
  const steps = (from, to, by) => Array.from({ length: Math.ceil((to - from) / by) }, (_, index) => from + index * by);
  const rows = (interlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([left, top, across, down]) =>
    steps(top, height, down).flatMap((y) => [
      0,
      ...pack(
        steps(left, width, across).flatMap((x) => samplesAt(x, y)),
        depth,
      ),
    ]),
  );
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, kind, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const colours = palette.map((colour) => colour.split(',').map(Number));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    ...(kind === 3
      ? [
          chunk('PLTE', Buffer.from(colours.flatMap((each) => each.slice(0, 3)))),
          chunk('tRNS', Buffer.from(colours.map((each) => each[3]))),
        ]
      : []),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** `colourAt` gives red, green, blue and, if it is not opaque, alpha. */
export function paint(width, height, colourAt) {
  const data = Buffer.alloc(width * height * 4, 255);
  for (let at = 0; at < width * height; at++) data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  return { width, height, data };
}
