// A desktop of its own for each test: a compositor and an accessibility bus.

import { findRegistry, missingPart } from '../base/programs.js';
import { SeatClient } from '../seat/client.js';
import { nativePart } from '../setup/native/location.js';
import type { Services } from './daemons.js';
import { Bus } from './dbus/bus.js';
import { REGISTRY } from './dbus/buses.js';
import { WAYLAND_DISPLAY } from './environment.js';
import { assembleSession, type Session } from './session.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

async function startCompositor(
  services: Services,
  { screen, keyboardLayout, globalMenu, hasTouch, keyRepeat }: SeatSettings,
): Promise<SeatClient> {
  const socket = services.paths.socket('seat');
  const args = [socket, WAYLAND_DISPLAY, screen.width, screen.height, screen.scale, keyboardLayout].map(String);
  const flags = Object.entries({ '--global-menu': globalMenu, '--touch': hasTouch, '--key-repeat': keyRepeat });
  await services.start('compositor', [
    nativePart('hands-seat'),
    ...args,
    ...flags.flatMap(([flag, isOn]) => (isOn ? flag : [])),
  ]);
  return services.connect(SeatClient.connect, socket);
}

async function startAccessibilityBus(services: Services, registry: string): Promise<Bus> {
  const socket = services.paths.socket('a11y-bus');
  await services.startBus('accessibility bus', socket);
  const bus = await services.connect(Bus.connect, socket);
  const env = { AT_SPI_BUS_ADDRESS: bus.address };
  await services.startOwnerOf(bus, REGISTRY, 'accessibility registry', [registry], { env });
  return bus;
}

export async function startPrivateSession(settings: SeatSettings, toolkits: readonly ToolkitSetup[]): Promise<Session> {
  const registry = findRegistry();
  if (!registry) throw missingPart('at-spi2-registryd, from at-spi2-core, is not installed');
  return assembleSession(settings, toolkits, (services) => [
    startCompositor(services, settings),
    startAccessibilityBus(services, registry),
  ]);
}
