// The session bus, which starts services under its own keeper and gives them the environment of an app.

import { join } from 'node:path';
import type { Services } from '../daemons.js';
import { Bus } from '../dbus/bus.js';
import { dataHome, definedVariables } from '../environment.js';
import type { KeptProgram } from '../program.js';
import type { SeatSettings } from '../settings.js';
import { allowServices, RefusedServices, SERVICE_FOLDER } from './activation.js';
import { startKeyring } from './keyring.js';

export interface SessionBus {
  readonly sessionBus: Bus;
  /** The daemon, with the services that it has started. */
  readonly busProgram: KeptProgram;
  readonly refusedServices: RefusedServices;
  /** For the programs and the services that start from now on. */
  setVariables(variables: NodeJS.ProcessEnv): Promise<void>;
}

export async function startSessionBus(services: Services, settings: SeatSettings): Promise<SessionBus> {
  const { paths, env } = services;
  const socket = paths.socket('bus');
  allowServices(settings.services, paths.services, env);
  const busProgram = await services.startBus('session bus', socket, {
    serviceFolders: [join(dataHome(env), SERVICE_FOLDER), paths.services],
    // What is meant for apps, such as a library to preload, may harm the daemon. It can add variables, but remove none.
    env: Object.fromEntries(Object.entries(env).filter(([name, value]) => !value || !(name in settings.env))),
    isLikeApps: true,
  });
  const [sessionBus, refusedServices] = await Promise.all([
    services.connect(
      (path, explainLoss) => Bus.connect(path, explainLoss, { takesDescriptors: settings.portals }),
      socket,
    ),
    services.connect(Bus.connect, socket).then((monitor) => RefusedServices.watch(monitor, env)),
  ]);
  const setVariables = async (variables: NodeJS.ProcessEnv): Promise<void> => {
    Object.assign(env, variables);
    await sessionBus.callDaemon('UpdateActivationEnvironment', 'a{ss}', definedVariables(variables));
  };
  if (Object.keys(settings.env).length > 0) await setVariables(settings.env);
  if (settings.keyring) await startKeyring(services, sessionBus);
  return { sessionBus, busProgram, refusedServices, setVariables };
}
