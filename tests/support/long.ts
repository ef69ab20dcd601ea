/**
 * What `npm test` leaves to `npm run test:all`: the slowest tests, and those that repeat another in a second toolkit or
 * app. Each is matched against a test's project, file and title.
 */
export const LONG_TESTS = [
  /\bqt5 \S*(pointer|actionability|assertions|windows|keyboard)\.spec/,
  /actions\.spec\.ts (?!any Unicode|selectOption: combo).* Firefox\b/,
  /actions\.spec\.ts (?!any Unicode|paste|menu).* on X11\b/,
  /actions\.spec\.ts scroll: long.* (Chromium|GTK 4)\b/,
  /codegen\.spec\.ts (gtk4|qt6|mousepad|featherpad|gnome-calculator):/,
  /mcp\.spec\.ts (qt6:|should explore mousepad)/,
  /(pictures|structure)\.spec\.ts Firefox:/,
  /openInFirefox: should read a page|(should fill the fields of a page|that a cell spans|not by its fallback,|not by names,|its aria-label,|its alert|radio buttons|text of the tree|are selected) in Firefox/,
  /globalMenu: \w+ LibreOffice|Writer: should read the cells|should set a cell to the letter/,
  /Calc: should (tell a hidden row|paste into many cells)/,
  /should write, compare and update baselines in each mode|should notice a change of (white space|a placeholder)/,
  /that a list of GTK 4 has not made|of (gtk3|qt6) keeps a hidden row/,
  /should type-check, build and run from its tarball/,
  /should find the last of 20,000 rows|should give up on a template that is nearly like everything/,
  /should keep a trace, a video and a screenshot for the attempts/,
  /should merge two shards|should show snapshots in UI mode|should pick locators in a failing test's trace/,
  /should leave nothing after SIGTERM to the worker/,
  /embedded\.spec\.ts should use the real pointer and keyboard|should pause, step and resume a test/,
  /should let an agent use a host --headless|should give an agent the tabs/,
  /codegen\.spec\.ts (gtk3:|should record a drag)|should record with no display|with a German keyboard should take/,
  /actions\.spec\.ts (?!any Unicode|paste|menu).* Qt 5\b|selectOption: (combo box Firefox|long combo box GTK 4)/,
  /(take screenshots,|at the end of a field) in Firefox|openInFirefox: should upload a file/,
  /should rewrite an inline snapshot|should take tolerances, paths and modes/,
  /too busy to tell what covers it|should ask the window of Firefox|is hidden from the tree in Chromium|option selected in Firefox/,
  /(scripts declare|placeholder absent that shows|an SVG link) in Chromium|through the port that the user|should look once more/,
  /should pick one of many widgets|should say that the disk is full/,
  /should clean up a session that was killed|should leave nothing after SIGTERM to the runner/,
  /GTK 4: should join all of a scrolled view|at twice the scale should show a run/,
];
