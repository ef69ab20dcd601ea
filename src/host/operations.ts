// Carries out requests on an app. The texts of the errors are the protocol's, from which clients take their codes.

import { hasCode, messageOf } from '../base/errors.js';
import { pollAtIntervals } from '../base/poll.js';
import { Queue } from '../base/queue.js';
import type { Keybinding } from '../model/embedded-host.js';
import { isQuit, normalizeChord, VERSION } from '../sources/gpui/protocol/protocol.js';
import type { HostApp, HostKeybinding, HostNode } from './app.js';
import { assertThat, complete, type Found, findOne, hasArea, publish } from './nodes.js';
import type { Request } from './requests.js';

const MAX_QUEUED = 128;
const POLL_INTERVAL = 10;
const VIRTUAL_KEY = /^(.|enter|return|backspace|tab|escape|esc|space|delete|del)$/iu;
const KEYS_OF_TEXT: Record<string, string> = { '\n': 'Enter', '\t': 'Tab' };

type Of<Op> = Extract<Request, { op: Op }>;

export interface Answer {
  hello?: object;
  tree?: object;
  result?: unknown;
  /** The server is to stop once it has answered. */
  stops?: boolean;
}

function describeBinding({ id, chord, scope = 'focused', dangerous = false }: HostKeybinding): Keybinding {
  return { id, chord, scope, dangerous: dangerous || isQuit({ id, chord }) };
}

export class Operations {
  readonly #queue = new Queue();
  #queued = 0;

  constructor(private readonly app: HostApp) {}

  /** `gone` ends a wait. */
  async run(request: Request, gone: AbortSignal): Promise<Answer> {
    if (request.op !== 'wait' && request.op !== 'wait_until') return this.#inTurn(() => this.#carryOut(request));
    let problem: unknown;
    const limits = { limit: request.timeout_ms ?? 0, interval: POLL_INTERVAL };
    const answer = await pollAtIntervals(limits, (attempt) => {
      if (attempt > 0) gone.throwIfAborted();
      return this.#inTurn(() => this.#carryOut(request)).catch((error) => {
        // A node that has no bounds may yet get some, but not in a host without a window.
        if (this.app.headless && hasCode(error, 'unknown_state')) throw error;
        problem = error;
        return undefined;
      });
    });
    if (!answer) throw new Error(`${request.op} timed out: ${messageOf(problem)}`);
    return answer;
  }

  #inTurn(body: () => Promise<Answer>): Promise<Answer> {
    if (this.#queued >= MAX_QUEUED) throw new Error(`mailbox full (${MAX_QUEUED} requests)`);
    this.#queued++;
    return this.#queue.run(body).finally(() => this.#queued--);
  }

  async #carryOut(request: Request): Promise<Answer> {
    const { app } = this;
    const facts = { app: app.name, platform: app.headless ? 'headless' : 'desktop', ready: app.isReady?.() ?? true };
    switch (request.op) {
      case 'hello':
      case 'wait': {
        if (request.op === 'wait' && request.timeout_ms != null && !facts.ready) throw new Error('it is not ready');
        const deliveries = app.virtual && !app.headless ? ['semantic', 'virtual'] : ['semantic'];

        return { hello: { protocol: VERSION, ...facts, deliveries, auth: 'required', features: ['secret_redaction'] } };
      }
      case 'snapshot':
        return { tree: { ...facts, nodes: publish(await this.#nodes()) } };
      case 'assert':
      case 'wait_until':
        assertThat(await this.#nodes(), request, app.headless === true);
        return {};
      case 'click':
      case 'type':
      case 'key':
      case 'set_value':
        return { result: await this.#act(request) };
      case 'invoke': {
        const { commands = {} } = app;
        if (!Object.hasOwn(commands, request.name))
          throw new Error(
            `unknown invoke \`${request.name}\`; there are: ${Object.keys(commands).join(', ') || 'none'}`,
          );
        return { result: await commands[request.name]?.(request.args ?? undefined) };
      }
      case 'keybindings':
      case 'keybinding.list':
        return { result: { keybindings: (app.keybindings ?? []).map(describeBinding) } };
      case 'keybinding':
        return this.#runBinding(request);
      case 'screenshot':
        throw new Error('screenshot_unavailable: this host does not capture itself');
      case 'shutdown':
        return { stops: true };
    }
  }

  async #nodes(): Promise<HostNode[]> {
    const nodes = await this.app.tree();
    if (!Array.isArray(nodes)) throw new Error("the app's tree() must give a list of nodes");
    return complete(nodes);
  }

  async #act(request: Of<'click' | 'type' | 'key' | 'set_value'>): Promise<unknown> {
    const { app } = this;
    const { target } = request;
    const found = findOne(await this.#nodes(), target);
    if (!found.node.visible) throw new Error(`node \`${target}\` is hidden`);
    if (!found.node.enabled) throw new Error(`node \`${target}\` is disabled`);
    if (request.op !== 'set_value' && request.delivery === 'virtual') return this.#actVirtually(request, found);
    if (request.op === 'click' && app.click) return app.click(target);
    if (request.op === 'type' && app.type) return app.type(target, request.text);
    if (request.op === 'key' && app.key) return app.key(target, request.key);
    if (request.op === 'set_value' && app.setValue) return app.setValue(target, request.value);
    throw new Error(`unsupported_op: the app has no handler for ${request.op}`);
  }

  async #actVirtually(request: Of<'click' | 'type' | 'key'>, { node, window }: Found): Promise<void> {
    const { virtual, headless } = this.app;
    const refuse = (why: string): Error => new Error(`virtual_unavailable: ${why}`);
    if (!virtual || headless) throw refuse('this host makes up no events');
    if (!window || !hasArea(node.bounds)) throw refuse(`node \`${node.id}\` has no bounds in a window`);
    if (request.op === 'type' && !/^[ -~\t\n]*$/.test(request.text)) throw refuse('only ASCII can be typed');
    if (request.op === 'key' && !VIRTUAL_KEY.test(request.key)) throw refuse(`there is no key \`${request.key}\``);
    const { x, y, w, h } = node.bounds;
    if (request.op === 'click' || !node.focused) await virtual.click(x + w / 2, y + h / 2, window.id);
    if (request.op === 'key') await virtual.key(request.key, window.id);
    if (request.op === 'type')
      for (const each of request.text) await virtual.key(KEYS_OF_TEXT[each] ?? each, window.id);
  }

  async #runBinding({ binding: id, scope, chord, confirm, activate }: Of<'keybinding'>): Promise<Answer> {
    const named = (this.app.keybindings ?? []).filter((each) => each.id === id);
    if (named.length === 0) throw new Error(`unknown binding \`${id}\``);
    const binding = named.find((each) => describeBinding(each).scope === scope);
    if (!binding) throw new Error(`binding \`${id}\` is not registered for the scope ${scope}`);
    if (chord != null && normalizeChord(chord) !== normalizeChord(binding.chord))
      throw new Error(`binding \`${id}\` has the chord ${binding.chord}, not ${chord}`);
    if (activate && scope === 'global') throw new Error('activate cannot be combined with the scope global');
    if (scope === 'focused' && !activate && this.app.isFocused?.() === false)
      throw new Error('keybinding_unavailable: app not focused');
    if (describeBinding(binding).dangerous && !confirm)
      throw new Error(`binding \`${id}\` is dangerous: it needs confirm`);
    return { result: await binding.run(), stops: isQuit(binding) };
  }
}
