// A to-do list that draws its own pixels, and publishes its tree with hands/host.
import { run } from './toolkit.js';

let [todos, draft, lastId] = [[], '', 0];

function add(title) {
  if (!title) throw new Error('A to-do needs a title.');
  todos.push({ id: ++lastId, title, done: false });
  return { id: lastId };
}

function addDraft() {
  if (draft) add(draft);
  draft = '';
}

const tickFor = (todo) => ({
  id: `todo-${todo.id}`,
  role: 'checkbox',
  name: todo.title,
  checked: todo.done,
  onClick: () => (todo.done = !todo.done),
});

const view = () => [
  {
    ...{ id: 'main', role: 'window', name: 'To do', width: 320, height: 240 },
    children: [
      {
        ...{ id: 'form', role: 'group', name: '', row: true },
        children: [
          {
            id: 'title',
            role: 'textbox',
            name: 'Title',
            value: draft,
            onInput: (text) => (draft = text),
            onEnter: addDraft,
          },
          { id: 'add', role: 'button', name: 'Add', enabled: draft !== '', onClick: addDraft },
        ],
      },
      { id: 'todos', role: 'scroll', name: 'To-dos', width: 300, height: 160, children: todos.map(tickFor) },
      { id: 'left', role: 'status', name: `${todos.filter(({ done }) => !done).length} left` },
    ],
  },
];

await run({
  name: 'todo',
  view,
  commands: { 'todo.add': ({ title }) => add(title), 'todo.list': () => todos },
  keybindings: [
    { id: 'todo.clear', chord: 'ctrl-k', dangerous: true, run: () => (todos = []) },
    { id: 'app.quit', chord: 'ctrl-q', run: () => void setImmediate(process.exit) },
  ],
});
