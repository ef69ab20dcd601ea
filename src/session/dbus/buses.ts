import type { Bus, Call } from './bus.js';

export const REGISTRY = 'org.a11y.atspi.Registry';

/** The bus starts only the services in those folders, so nothing that is installed runs behind a test's back. */
export function busConfig(serviceFolders: readonly string[]): string {
  const asText = (path: string): string => path.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<busconfig>
  <type>session</type>
  ${serviceFolders.map((folder) => `<servicedir>${asText(folder)}</servicedir>`).join('')}
  <listen>unix:tmpdir=/tmp</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
    <allow own="*"/>
  </policy>
  <limit name="max_replies_per_connection">1000000</limit>
  <limit name="max_match_rules_per_connection">50000</limit>
</busconfig>
`;
}

export function nameOwned(bus: Bus, name: string): Promise<void> {
  return new Promise((resolve, reject) => {
    bus.onSignal(({ member, body }) => {
      if (member === 'NameOwnerChanged' && body[0] === name) resolve();
    });
    bus.callDaemon('AddMatch', 's', `type=signal,member=NameOwnerChanged,arg0='${name}'`).catch(reject);
    bus.callDaemon<[boolean]>('NameHasOwner', 's', name).then(([owned]) => owned && resolve(), reject);
  });
}

/** Makes the caller a listener. Apps send only the events that one has asked for. */
export function registerEvent(event: string): Call {
  const registry = { destination: REGISTRY, path: '/org/a11y/atspi/registry', interface: REGISTRY };
  return { ...registry, member: 'RegisterEvent', signature: 's', body: [event] };
}

/** The bus names of the apps that have registered a tree. */
export async function registeredApps(bus: Bus): Promise<string[]> {
  const root = { destination: REGISTRY, path: '/org/a11y/atspi/accessible/root' };
  const [apps] = await bus.call<[[string, string][]]>({
    ...root,
    interface: 'org.a11y.atspi.Accessible',
    member: 'GetChildren',
  });
  return apps.map(([name]) => name);
}
