// Reads a locator that a user has typed. The code is parsed and never run, and only finders and literals are known.

import { type Expression, type Node, parse, type SpreadElement, type Super } from 'acorn';
import { HandsError, messageOf } from '../base/errors.js';
import { shorten } from '../model/text.js';
import { compile } from './evaluate.js';
import { type PublicSteps, type Query, queryWithin, step } from './query.js';

const MAX_LENGTH = 2000;

type Receiver = 'app' | 'window' | 'locator';

const ANY: Receiver[] = ['app', 'window', 'locator'];
const ELEMENTS: Receiver[] = ['window', 'locator'];

/** What each method can be called on. */
const RECEIVERS: Record<keyof PublicSteps, Receiver[]> = {
  getByRole: ANY,
  getByText: ANY,
  getByScreenText: ANY,
  getByImage: ANY,
  getByLabel: ANY,
  getByPlaceholder: ANY,
  getByTestId: ANY,
  locator: ANY,
  filter: ELEMENTS,
  and: ELEMENTS,
  or: ELEMENTS,
  visible: ELEMENTS,
  within: ELEMENTS,
  first: ELEMENTS,
  last: ELEMENTS,
  nth: ELEMENTS,
  cell: ELEMENTS,
  near: ELEMENTS,
  leftOf: ELEMENTS,
  rightOf: ELEMENTS,
  above: ELEMENTS,
  below: ELEMENTS,
  window: ['app'],
  menu: ['app', 'window'],
};

function receiverOf(query: Query): Receiver {
  if (query.length === 0) return 'app';
  return query.at(-1)?.method === 'window' ? 'window' : 'locator';
}

class QueryReader {
  constructor(
    private readonly source: string,
    private readonly app: string,
  ) {}

  read(): Query {
    const [statement, rest] = this.#statements();
    if (rest) throw this.#unexpected('the end', rest);
    if (statement?.type !== 'ExpressionStatement') throw this.#unexpected('a finder, such as getByRole', statement);
    return this.#query(statement.expression);
  }

  #statements(): ReturnType<typeof parse>['body'] {
    try {
      return parse(this.source, { ecmaVersion: 'latest' }).body;
    } catch (error) {
      throw new HandsError('invalid_argument', `Expected a locator, but the code is not valid: ${messageOf(error)}`);
    }
  }

  #query(node: Expression | Super): Query {
    if (node.type !== 'CallExpression') throw this.#unexpected('a finder, such as getByRole', node);
    const { callee } = node;
    const isMethod = callee.type === 'MemberExpression' && !callee.computed;
    const isOfApp = !isMethod || (callee.object.type === 'Identifier' && callee.object.name === this.app);
    const before = isOfApp ? [] : this.#query(callee.object);
    const name = isMethod ? callee.property : callee;
    const method = (name.type === 'Identifier' ? name.name : '') as keyof PublicSteps;
    if (!Object.hasOwn(RECEIVERS, method) || !RECEIVERS[method].includes(receiverOf(before)))
      throw this.#unexpected('a finder, such as getByRole', name);
    // Nothing has checked their types yet, which compiling the query does.
    const args = node.arguments.map((each) => this.#value(each)) as never;
    if (method === 'within' && Array.isArray(args[0])) return queryWithin(before, args[0]);
    return [...before, step(method, ...(args as PublicSteps[typeof method]))];
  }

  #value(node: Expression | SpreadElement): unknown {
    if (node.type === 'Literal' && node.value !== null && !node.bigint) return node.value;
    if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal')
      return -Number(node.argument.value);
    if (node.type === 'CallExpression') return this.#query(node);
    if (node.type !== 'ObjectExpression') throw this.#unexpected('a text, a number, options or a locator', node);
    const entries = node.properties.map((property) => {
      if (property.type !== 'Property' || property.computed || property.key.type !== 'Identifier')
        throw this.#unexpected('the name of an option', property);
      return [property.key.name, this.#value(property.value)];
    });
    return Object.fromEntries(entries);
  }

  #unexpected(wanted: string, found: Node | undefined): Error {
    const text = found ? shorten(this.source.slice(found.start, found.end), 40) : 'the end';
    return new HandsError('invalid_argument', `Expected ${wanted}, but found ${text}`);
  }
}

/** The code may start with the variable `app`, as a spec has it. Throws unless it is a valid locator. */
export function parseQuery(source: string, app = 'app'): Query {
  if (source.length > MAX_LENGTH)
    throw new HandsError('invalid_argument', `A locator may have ${MAX_LENGTH} characters.`);
  const query = new QueryReader(source, app).read();
  compile(query);
  return query;
}
