// The environment variables through which a command tells the workers of a run how it is being debugged or replayed.

export const DEBUG_VARIABLES = {
  /** `inspector` or `cli`. */
  mode: 'HANDS_DEBUG',
  /** `start`, `end` or a line of the spec. */
  pauseAt: 'HANDS_PAUSE_AT',
  /** The name of the test's session, and the process whose end stops that. */
  session: 'HANDS_DEBUG_SESSION',
  owner: 'HANDS_DEBUG_OWNER',
  /** With the port, it makes the inspector's address the same in all workers. */
  secret: 'HANDS_DEBUG_SECRET',
} as const;

export const REPLAY_VARIABLES = {
  /** The only spec, for a run with the default config. */
  spec: 'HANDS_REPLAY_SPEC',
  /** The folder of the pictures that take the place of baselines of the same names. */
  baselines: 'HANDS_REPLAY_BASELINES',
} as const;

/** The type of the annotation by which a replay tells where the baseline with a name belongs. */
export const BASELINE_NOTE = 'hands baseline';

/** The type of the annotation of a test in which an agent has acted. */
export const AGENT_INPUT_NOTE = 'an agent acted while it was paused';
