import type { ReadState } from "../settings/project-state.js";
import type { Grant } from "./grant.js";
import type { Denial, ListedGrant } from "./list-grants.js";
import type { AllowOptions, GrantProposal } from "./propose-grant.js";

export type { AllowOptions, Denial, Grant, GrantProposal, ListedGrant };

export interface GrantsApi {
  /** Lets a model run a skill's present code, confined. It adds to the skill's earlier grant. */
  allow(skill: string, options?: AllowOptions): Promise<GrantProposal>;
  /** Takes a skill's grant away. */
  deny(skill: string): Promise<Denial>;
  grants(): Promise<ListedGrant[]>;
}

export function grantsApi(read: ReadState): GrantsApi {
  return {
    allow: async (...args) =>
      (await import("./propose-grant.js")).allowSkill(read({ create: true }), ...args),
    deny: async (skill) => (await import("./list-grants.js")).denySkill(read(), skill),
    grants: async () => (await import("./list-grants.js")).listGrants(read()),
  };
}
