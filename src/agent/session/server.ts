// A named session: an agent's desktop behind a socket.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { type Agent, tracePathFor } from '../agent.js';
import { AgentError, failureOf, type ToolOutcome } from '../errors.js';
import { findTool, schemaOf } from '../tool.js';
import { connect, type Request } from './client.js';
import { socketOf } from './files.js';
import { argumentsFrom } from './flags.js';
import { Lease } from './lease.js';

const MAX_REQUEST_BYTES = 64 * 2 ** 20;
const VERBS = ['status', 'heartbeat', 'capabilities', 'pause', 'resume', 'stop'];

const REQUEST: z.ZodType<Request> = z.object({
  verb: z.string(),
  args: z.unknown().optional(),
  words: z.array(z.string()).optional(),
  cwd: z.string(),
  owner: z.string(),
  id: z.string().optional(),
  isPresence: z.boolean().optional(),
});

export class SessionServer {
  /** No other session of this name has it. */
  readonly id = randomBytes(6).toString('hex');
  /** Resolves once it has stopped and answered. */
  readonly ended: Promise<void>;
  readonly #server: Server = createServer((socket) => this.#serve(socket));
  readonly #lease: Lease;
  /** Aborted while it is paused. */
  #writing = new AbortController();
  #stopping: Promise<string | undefined> | undefined;
  #end = (): void => {};

  constructor(
    readonly name: string,
    private readonly agent: Agent,
    leaseTime: number,
  ) {
    this.#lease = new Lease(leaseTime, () => void agent.release());
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
  }

  async listen(): Promise<void> {
    const taken = new AgentError(
      'session_exists',
      `The session ${this.name} exists. End it with: hands session stop ${this.name}`,
    );
    // This also removes the socket of one that has died.
    const other = await connect(this.name).catch(() => undefined);
    if (other?.destroy()) throw taken;
    await once(this.#server.listen(socketOf(this.name)), 'listening').catch((error) =>
      Promise.reject(error.code === 'EADDRINUSE' ? taken : error),
    );
  }

  /** Resolves to the path of its trace. */
  stop(): Promise<string | undefined> {
    this.#server.close();
    this.#writing.abort();
    this.#stopping ??= this.agent.close(tracePathFor(this.name));
    return this.#stopping;
  }

  #serve(socket: Socket): void {
    const gone = new AbortController();
    socket.on('error', () => {}).on('close', () => gone.abort());
    socket.on('data', () => socket.bytesRead > MAX_REQUEST_BYTES && socket.destroy());
    const answer = async (line: string): Promise<void> => {
      const outcome = await this.#handle(line, socket, gone.signal).catch(failureOf);
      if (!outcome) return;
      socket.end(`${JSON.stringify({ ...outcome, session: { name: this.name, id: this.id } })}\n`, () => {
        void this.#stopping?.then(this.#end, this.#end);
      });
    };
    createInterface({ input: socket })
      .once('line', answer)
      .on('error', () => {});
  }

  async #handle(line: string, socket: Socket, gone: AbortSignal): Promise<ToolOutcome | undefined> {
    const { verb: named, args, words, cwd, owner, id, isPresence } = REQUEST.parse(JSON.parse(line));
    if (id !== undefined && id !== this.id)
      throw new AgentError(
        'wrong_session',
        `The session ${this.name} is now ${this.id}, and not ${id}. Nothing was done.`,
      );
    if (isPresence) return void socket.on('close', () => this.#lease.end(owner));
    const verb = this.#toolOfTest(named) ?? named;
    if (VERBS.includes(verb)) return { ok: true, ...(await this.#control(verb, owner)) };
    const tool = findTool(this.agent.setup.tools, verb);
    const given = words ? argumentsFrom(tool, words) : args;
    if (tool.effect !== 'acts') return this.agent.call(verb, given, { cwd, signal: gone });
    if (this.#writing.signal.aborted)
      throw new AgentError(
        'paused',
        `The session is paused. Nothing was done. It goes on after: hands session resume ${this.name}`,
      );
    const signal = AbortSignal.any([gone, this.#writing.signal]);
    return this.#lease.hold(owner, () => this.agent.call(verb, given, { cwd, signal }));
  }

  /** In the session of a test, `resume` lets the test go on, unless the session itself is paused. */
  #toolOfTest(verb: string): string | undefined {
    const isForTest = verb === 'step' || (verb === 'resume' && !this.#writing.signal.aborted);
    return this.agent.setup.test && isForTest ? `${verb}_test` : undefined;
  }

  async #control(verb: string, owner: string): Promise<{ text: string; data: unknown }> {
    if (verb === 'stop') {
      const trace = (await this.stop()) ?? null;
      return { text: `Stopped.${trace ? ` The trace is ${trace}` : ''}`, data: { trace } };
    }
    if (verb === 'capabilities') {
      const tools = this.agent.setup.tools.map((tool) => ({
        name: tool.name,
        description: tool.description,
        writes: tool.effect === 'acts',
        input: schemaOf(tool),
      }));
      const lines = tools.map(
        ({ name, description, input }) => `${name} (${Object.keys(input.properties).join(', ')}): ${description}`,
      );
      return { text: [...lines, VERBS.join(', ')].join('\n'), data: { tools, verbs: VERBS } };
    }
    if (verb === 'heartbeat') await this.#lease.hold(owner, async () => {});
    if (verb === 'resume' && this.#writing.signal.aborted) this.#writing = new AbortController();
    if (verb === 'pause') {
      this.#writing.abort();
      await this.agent.release();
    }
    return this.#status();
  }

  #status(): { text: string; data: unknown } {
    const apps = this.agent.running.map(({ id, command, app }) => ({ app: id, command, pid: app.pid }));
    const [paused, lease, held] = [this.#writing.signal.aborted, this.#lease.state, [...this.agent.held.keys()]];
    const facts = [
      `${this.name} ${this.id}: ${paused || this.agent.setup.test?.isPaused ? 'paused' : 'running'}`,
      apps.map(({ app, command }) => `${app} (${command})`).join(', ') || 'no app',
      ...(lease ? [`leased to ${lease.owner} for ${lease.expiresIn} ms`] : []),
      ...(held.length > 0 ? [`holds ${held.join(', ')}`] : []),
    ];
    const { test } = this.agent.setup;
    return {
      text: [facts.join('; '), test?.report() ?? []].flat().join('\n'),
      data: {
        name: this.name,
        id: this.id,
        pid: process.pid,
        paused,
        lease,
        held,
        apps,
        isLive: this.agent.isLive,
        test: test?.summary,
      },
    };
  }
}
