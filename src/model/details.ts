// What a read of the tree can be asked to include.

/**
 * What costs extra calls to read, so it is read only for the locators that need it.
 * `items` are the cells of a long table, and `cell 2 0` is the one in that row and column of each table.
 * `exported` are the menu bars that windows export, and `menu` only those of windows that show none.
 * `parked` takes the docks behind other tabs for shown, as the first format of aria snapshots did.
 * `roles` are those that a browser tells only in attributes. See toolkits/web/roles.ts.
 * `level` is the depth of an item. That of a heading comes with `text`.
 * `marks` are what only an exact aria snapshot has: the sort order, the current item, and the limits of a range.
 * `outline` is the other way round: it leaves out what is in web pages.
 * `assistive` leaves out what the probe adds to the roles, states and nodes that assistive technology gets.
 */
export type Detail =
  | 'text'
  | 'labels'
  | 'placeholder'
  | 'id'
  | 'description'
  | 'hidden'
  | 'parked'
  | 'roles'
  | 'level'
  | 'marks'
  | 'items'
  | 'exported'
  | 'menu'
  | 'outline'
  | 'assistive'
  | `cell ${number} ${number}`;
