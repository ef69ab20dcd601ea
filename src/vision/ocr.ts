// The client of native/ocr. One reader serves all desktops of this process, so that Tesseract is loaded once.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Box } from '../base/geometry.js';
import { nativePart } from '../native/location.js';
import type { Image } from './image.js';

export interface Word {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  box: Box;
}

export interface Reading {
  /** Each from left to right. */
  lines: Word[][];
  /** How many of the lines were new to the reader. */
  recognised: number;
}

type Answer = Reading | { lacksLanguage: true };

class ReaderProcess {
  hasEnded = false;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting: { resolve(answer: Answer): void; reject(error: Error): void }[] = [];

  constructor() {
    // Tesseract's own threads spin, and make it slower on a busy machine.
    this.#child = spawn(nativePart('hands-ocr'), { env: { ...process.env, OMP_THREAD_LIMIT: '1' } });
    const { stdin, stdout, stderr } = this.#child;
    let lastWords = '';
    stderr.setEncoding('utf8').on('data', (text: string) => {
      lastWords = (lastWords + text).slice(-500);
    });
    // Its end is what gets reported.
    stdin.on('error', () => {});
    createInterface({ input: stdout }).on('line', (line) => {
      this.#waiting.shift()?.resolve(JSON.parse(line));
      this.#keepNodeAlive();
    });
    this.#child.on('error', ({ message }) => this.#end(message));
    this.#child.on('close', (code, signal) => this.#end(`${signal ?? `code ${code}`}. ${lastWords}`.trim()));
  }

  ask(image: Image, scale: number, language: string): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#keepNodeAlive();
      this.#child.stdin.write(`${image.width} ${image.height} ${scale} ${language}\n`);
      this.#child.stdin.write(image.data);
    });
  }

  /** Only while an answer is due. The reader ends with its input, and so with this process. */
  #keepNodeAlive(): void {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, ...([stdin, stdout, stderr] as unknown as Socket[])]) {
      if (this.#waiting.length > 0) handle.ref();
      else handle.unref();
    }
  }

  #end(cause: string): void {
    this.hasEnded = true;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(`The text reader has ended: ${cause}`));
  }
}

let reader: ReaderProcess | undefined;

export function vetLanguage(language: string): string {
  if (typeof language === 'string' && language.length < 100 && /^\w+(\+\w+)*$/.test(language)) return language;
  throw new Error(`The language is one of Tesseract's codes, as 'deu' or 'eng+rus', not ${JSON.stringify(language)}.`);
}

/** `scale` is the image's pixels for each logical one. */
export async function readText(image: Image, scale: number, language: string): Promise<Reading> {
  if (!reader || reader.hasEnded) reader = new ReaderProcess();
  const answer = await reader.ask(image, scale, vetLanguage(language));
  if ('lines' in answer) return { ...answer, lines: answer.lines.filter((words) => words.length > 0) };
  const packages = language.split('+').map((code) => `tesseract-ocr-${code.replaceAll('_', '-')}`);
  throw new Error(`Tesseract lacks the language "${language}". On Debian, install ${packages.join(' ')}.`);
}
