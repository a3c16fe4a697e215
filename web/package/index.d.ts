/** What a command printed, and how it ended. */
export interface Result {
  /** Standard output and standard error together. */
  output: string;
  /** 0 for success. 3 is the answer no, and 4 an answer that turns on what Berth was not given or does not model. */
  status: number;
}

export interface Exchange extends Result {
  command: string;
}

export type KubernetesVersion = "1.31" | "1.32" | "1.33" | "1.34" | "1.35" | "1.36" | "1.37";

export interface Options {
  /** Manifests or a dump, as YAML or JSON, in place of the default cluster. Bytes may be gzip, tar or zip. */
  cluster?: string | Uint8Array;
  /** Without it, the version is the one that `cluster` reports, or else 1.36. */
  kubernetesVersion?: KubernetesVersion;
  /** With "zh", `why` and the other questions answer in Chinese. What kubectl prints stays English. */
  lang?: string;
}

/** A simulated cluster with a shell on it. */
export interface Sandbox {
  /** Runs one command or several. The result has all their output, and the last one's status. */
  run(command: string): Promise<Result>;
  /** As `run`, on a copy of the cluster that is then thrown away. */
  query(command: string): Promise<Result>;
  /**
   * Runs a scenario's commands, and returns the scenario with what they printed. If nothing has run yet, the sandbox takes
   * the version that the scenario states, or else `kubernetesVersion`, or else 1.34. Later, it rejects one that states another.
   */
  play(scenario: string): Promise<string>;
}

/** Starts a sandbox on the calling thread. It rejects if the cluster cannot be read, or the version is not known. */
export function createSandbox(options?: Options): Promise<Sandbox>;
