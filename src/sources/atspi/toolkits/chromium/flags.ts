// Chromium and Electron have to be told by flags to expose their pages.

/** The user's own flags win. */
export function withChromiumFlags(
  args: string[],
  { x11, isDark, hasKeyring, devtools }: { x11: boolean; isDark: boolean; hasKeyring: boolean; devtools?: string },
): string[] {
  const flags = [
    '--force-renderer-accessibility',
    `--ozone-platform=${x11 ? 'x11' : 'wayland'}`,
    '--enable-wayland-ime',
    '--wayland-text-input-version=3',
    '--disable-gpu',
    '--disable-smooth-scrolling',
    '--no-first-run',
    // Its dialogs would ignore clicks for half a second.
    '--disable-input-event-activation-protection',
    // On what it takes for KDE, it would wait for KWallet.
    `--password-store=${hasKeyring ? 'gnome-libsecret' : 'basic'}`,
    ...(devtools ? [devtools] : []),
    ...(isDark ? ['--force-dark-mode'] : []),
    // It does not start as root without the first, and shows a bar about that without the second.
    ...(process.getuid?.() === 0 ? ['--no-sandbox', '--test-type'] : []),
  ];
  const nameOf = (flag: string): string => flag.replace(/=.*/s, '');
  const given = new Set(args.map(nameOf));
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.toSpliced(end, 0, ...flags.filter((flag) => !given.has(nameOf(flag))));
}
