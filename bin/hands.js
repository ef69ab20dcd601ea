#!/usr/bin/env node
if (process.argv[2] === 'session') await (await import('../dist/cli/session.js')).sessionCommand(process.argv.slice(3));
else await import('../dist/cli/main.js');
