// Writes docs/api.md from the doc comments, as TypeDoc reads them. It fails if something public has no comment, or
// refers to a type that is not exported. With --check it writes nothing, and also fails if its output is out of date.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Application, Comment, ReflectionKind as Kind, TSConfigReader, TypeDocReader } from 'typedoc';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const INTRODUCTION = `<!-- \`npm run docs\` generates this page from the doc comments in the source. Do not edit it. -->

# API

This page describes everything that \`hands\` and \`hands/host\` export. Your editor shows the same text. The classes
are exported as types only. [\`TimeoutOptions\`](#timeoutoptions) has just the option \`timeout\`. The
[reference](reference.md) covers the command line, and the rules that all calls share.`;

/** These come first, in this order. Any other export follows in its section, by name. */
const ORDER = `test expect defineConfig startDesktop connectDesktop errors
  Desktop App Window Searchable Locator Keyboard Mouse Clipboard Ime Tray TrayItem Notification FileChooser Tracing
  serveHost HostApp`.split(/\s+/);

function update(path, text) {
  const formatted = execFileSync('node_modules/.bin/biome', ['format', `--stdin-file-path=${path}`], {
    input: text,
    encoding: 'utf8',
  });
  if (existsSync(path) && readFileSync(path, 'utf8') === formatted) return;
  if (!process.argv.includes('--check')) return writeFileSync(path, formatted);
  console.error(`${path} is out of date. Run \`npm run docs\`.`);
  process.exitCode = 1;
}

/** The exports of the matchers' option types, so that a new matcher needs no line in src/index.ts. */
function listMatcherOptions() {
  const folder = 'src/matchers/definitions';
  const lines = readdirSync(folder)
    .sort()
    .flatMap((file) => {
      const names = readFileSync(`${folder}/${file}`, 'utf8').match(/(?<=^export (?:interface|type) )\w+/gm);
      const path = `../../matchers/definitions/${file.replace(/ts$/, 'js')}`;
      return names ? `export type { ${names.sort().join(', ')} } from '${path}';` : [];
    });
  return `// \`npm run docs\` writes this file.\n\n${lines.join('\n')}\n`;
}

async function readProject() {
  const typedoc = await Application.bootstrap({}, [new TypeDocReader(), new TSConfigReader()]);
  const project = await typedoc.convert();
  if (project) typedoc.validate(project);
  if (!project || typedoc.logger.hasErrors() || typedoc.logger.hasWarnings()) process.exit(1);
  return project;
}

const code = (text) => `\`${text}\``;
const linkTo = (name) => `[${code(name)}](#${name.toLowerCase()})`;
const paragraphs = (...parts) => parts.flat().filter(Boolean).join('\n\n');
const ownMembers = ({ children = [] }) =>
  children.filter(({ inheritedFrom, kind }) => !inheritedFrom && kind !== Kind.Constructor);
const signatureOf = (member) =>
  member.signatures?.[0] ?? member.getSignature ?? member.type?.declaration?.signatures?.[0];
const commentOf = (member) => member.comment ?? signatureOf(member)?.comment;
const placeOf = ({ sources }) => `${sources?.[0].fullFileName}:${sources?.[0].line}`;

/** Wraps at 120 columns, but never inside code or a link. */
function wrap(text, indent = '') {
  const lines = [];
  for (const word of text.match(/(?:^- |\[[^\]]*\]\(|`[^`]*`|\S)+/g)) {
    if (lines.length > 0 && `${lines.at(-1)} ${word}`.length <= 120) lines.push(`${lines.pop()} ${word}`);
    else lines.push(lines.length > 0 ? indent + word : word);
  }
  return lines.join('\n');
}

/** A comment names a page as `docs/pixels.md#images`, since a relative link would not work in an editor. */
function proseOf(member) {
  return Comment.combineDisplayParts(commentOf(member)?.summary)
    .replace(/docs\/(([\w-]+)\.md(?:#([\w-]+))?)/g, (_, target) => `[${target}](${target})`)
    .replace(/`([A-Z]\w+)`/g, (text, name) => (exported.has(name) && name !== member.name ? linkTo(name) : text))
    .split('\n\n')
    .map((paragraph) => paragraph.replaceAll('\n', ' '));
}

function describe(member) {
  const examples = commentOf(member)?.getTags('@example') ?? [];
  return paragraphs(
    proseOf(member).map((paragraph) => wrap(paragraph)),
    examples.map(({ content }) => Comment.combineDisplayParts(content)),
  );
}

/** `Found` is always a Locator, and the one very long union is `Role`, whose name the compiler does not keep. */
function printType(type) {
  return String(type)
    .replaceAll('"', "'")
    .replace(/('\w+' \| ){40,}'\w+'/, 'Role')
    .replace(/<ArrayBufferLike>/g, '')
    .replace(/\bFound\b/, 'Locator');
}

/** Spreads a tuple, and leaves out `options?: never`, which only lets a call refuse options. */
function parametersOf(signature) {
  return (signature.parameters ?? [])
    .flatMap(({ name, type, flags, defaultValue }) => {
      if (flags.isRest && type.type === 'tuple')
        return (type.elements ?? []).map((each) => ({ ...each, type: printType(each.element) }));
      const isOptional = flags.isOptional || defaultValue !== undefined;
      return { name: flags.isRest ? `...${name}` : name, isOptional, type: printType(type) };
    })
    .filter(({ type }) => type !== 'undefined' && type !== 'never');
}

const printName = ({ name, isOptional }) => `${name}${isOptional ? '?' : ''}`;
const printParameters = (parameters) => parameters.map((each) => `${printName(each)}: ${each.type}`).join(', ');

function printMember(member) {
  const name = printName({ name: member.name, isOptional: member.flags.isOptional });
  const [signature] = member.signatures ?? [];
  if (signature) return `${name}(${printParameters(parametersOf(signature))}): ${printType(signature.type)}`;
  const construct = signatureOf(member)?.kindOf(Kind.ConstructorSignature) ? 'new ' : '';
  return `${name}: ${construct}${printType(member.type ?? member.getSignature.type)}`;
}

/** Links to the exported types that a signature mentions, with the names of their options. */
function mentionedTypes(text) {
  const names = [...new Set(text.match(/\b[A-Z]\w+/g))].filter((name) => exported.has(name));
  const links = names
    .filter((name) => !ORDER.includes(name) && name !== 'TimeoutOptions')
    .map((name) => {
      const options = name.endsWith('Options') && exported.get(name).children?.map((each) => code(each.name));
      return options ? `${linkTo(name)} (${options.join(', ')})` : linkTo(name);
    });
  return links.length > 0 && wrap(`Types: ${links.join(', ')}.`);
}

function renderMember(member, owner) {
  const isSymbol = member.name.startsWith('[');
  const prefix = owner ? owner.name.replace(/^./, (first) => first.toLowerCase()) + (isSymbol ? '' : '.') : '';
  const signature = member.kindOf(Kind.Variable) ? '' : prefix + printMember(member);
  return paragraphs(
    `### ${isSymbol ? code(prefix + member.name) : prefix + member.name}`,
    signature && code(signature),
    describe(member),
    member.type?.declaration?.children?.map(renderProperty).join('\n'),
    mentionedTypes(signature),
  );
}

function renderClass(type) {
  const members = ownMembers(type);
  const methods = members.filter((member) => member.kindOf(Kind.Method));
  const properties = members.filter((member) => !methods.includes(member));
  return [
    describe(type),
    properties.map(renderProperty).join('\n'),
    ...methods.map((each) => renderMember(each, type)),
  ];
}

function renderMatcher(matcher) {
  const [subject, ...parameters] = parametersOf(signatureOf(matcher));
  const calls = subject.type
    .split(' | ')
    .sort()
    .reverse()
    .map((type) => code(`expect(${type.toLowerCase()}).${matcher.name}(${parameters.map(printName).join(', ')})`));
  return paragraphs(
    `### ${matcher.name}`,
    wrap(calls.join(' or ')),
    describe(matcher),
    mentionedTypes(printParameters(parameters)),
  );
}

function renderProperty(member) {
  return wrap(`- ${code(printMember(member))}. ${proseOf(member).join(' ')}`, '  ');
}

/** A property that comes from another type is only named here. Its place in the source reveals that type. */
function renderType(type) {
  const properties = new Map();
  for (const member of type.children ?? []) {
    const declares = (each) => ownMembers(each).some((own) => placeOf(own) === placeOf(member));
    const owner = (member.inheritedFrom && [...exported.values()].find(declares)) || type;
    properties.set(owner, [...(properties.get(owner) ?? []), member]);
  }
  const inherited = [...properties]
    .filter(([owner]) => owner !== type)
    .map(([owner, members]) => `- From ${linkTo(owner.name)}: ${members.map(({ name }) => code(name)).join(', ')}.`);
  // A type that is computed from a constant would show only the constant's name.
  const alias = type.kindOf(Kind.TypeAlias) && !/\btypeof\b/.test(type.type) && printType(type.type);
  return paragraphs(
    `### ${type.name}`,
    alias && code(alias),
    describe(type),
    [...(properties.get(type) ?? []).map(renderProperty), ...inherited.map((line) => wrap(line, '  '))].join('\n'),
  );
}

function sortedChildren({ children }) {
  const rank = ({ name }) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  return children.toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
}

function renderPage(main, host) {
  const isValue = (each) => each.kindOf(Kind.Function | Kind.Variable);
  const isClass = (each) => !isValue(each) && (each.kindOf(Kind.Class) || ORDER.includes(each.name));
  const render = (each) => (isValue(each) ? renderMember(each) : renderType(each));
  const matchers = exported.get('HandsMatchers');
  const types = main.filter((each) => !isValue(each) && !isClass(each) && each !== matchers);
  const sections = [
    ['Functions and objects', main.filter(isValue).map(render)],
    ...main.filter(isClass).map((each) => [each.name, renderClass(each)]),
    ['Matchers', [describe(matchers), ...sortedChildren(matchers).map(renderMatcher)]],
    ['Options and other types', types.map(render)],
    ['hands/host', host.map(render)],
  ];
  const anchor = (title) => title.toLowerCase().replaceAll(' ', '-').replace('/', '');
  return paragraphs(
    INTRODUCTION,
    wrap(sections.map(([title]) => `[${title}](#${anchor(title)})`).join(' · ')),
    sections.map(([title, parts]) => paragraphs(`## ${title}`, parts)),
  );
}

update('src/fixtures/expect/condition-options.ts', listMatcherOptions());
const project = await readProject();
const [main, host] = ['index', 'host'].map((name) => sortedChildren(project.getChildByName([name])));
const exported = new Map([...main, ...host].map((each) => [each.name, each]));
update('docs/api.md', `${renderPage(main, host)}\n`);
